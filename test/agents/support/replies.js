// What a scripted model can reply, in no client's terms. Paths are relative to the project, and an array is one reply.

/** A subagent whose prompt holds this gets the subagent's replies. */
export const SUBAGENT_MARK = '[for the scripted subagent]';

export const say = (text) => ({ kind: 'say', text });
export const shell = (command) => ({ kind: 'shell', command });
/** Makes a new file in a folder that exists. */
export const write = (path, content) => ({ kind: 'write', path, content });
/** Replaces a whole line, which the file holds once. */
export const edit = (path, from, to) => ({ kind: 'edit', path, from, to });
/** Starts a subagent and waits for its report. */
export const delegate = (task) => ({ kind: 'delegate', prompt: `${SUBAGENT_MARK} ${task}` });
/** The user acts before this reply. `act` gets all that the agent has heard. */
export const after = (act, reply) => ({ ...reply, act });
/** Calls a tool by the name that one client has for it. */
export const use = (name, input, namespace) => ({ kind: 'use', name, input, namespace });
