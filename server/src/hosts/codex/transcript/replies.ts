// How a command went, from what the agent was shown. That is all there is where the client recorded no end.
import type { ShellResult } from '../../../hook/index.ts';
import { asObject, asString, parseJsonObject } from '../../../system/index.ts';
import { AWAITED, REFUSED } from '../../transcripts/items.ts';

export interface Reply extends ShellResult {
  /** Names a command that goes on in the background. */
  readonly sessionId?: string | undefined;
}

/** A later look at a command in the background, which may also type into it. */
export interface Poll {
  readonly sessionId: string;
  readonly typed: string;
  readonly reply: () => Reply;
}

export const CONTROL_C = '\x03';

const STATUS_LINES = /^(?:[A-Z].*\n){1,6}?Output:(?:\n|$)/;
const EXIT_LINE = /^(?:Exit code:|Process exited with code) (-?\d+)$/m;
const SESSION_LINE = /^Process running with session ID (\d+)$/m;
const ABORTED = /^(?:Wall time: .*\n)?aborted\b/;
const REFUSAL = /blocked by \w+ hook|\brejected\b|^failed to parse function arguments|^unsupported call/i;

export function exited(exitCode: number, output: string): Reply {
  // The client gives -1 for a command that it killed, and 1 for one that Ctrl-C ended.
  const wasStopped = exitCode < 0 || (exitCode !== 0 && output.trimEnd().endsWith('^C'));
  return wasStopped ? { ending: 'stopped', output } : { ending: 'exited', exitCode, output };
}

/** The reply to a call of a shell tool, of `write_stdin` or of `apply_patch`. */
export function readReply(text: string | undefined): Reply {
  if (text === undefined) return AWAITED;
  const status = STATUS_LINES.exec(text)?.[0];
  if (status === undefined) {
    if (ABORTED.test(text)) return { ending: 'stopped', output: '' };
    return readJsonReply(text) ?? (isRefusal(text) ? REFUSED : { ending: 'unclear', output: text });
  }
  const output = text.slice(status.length);
  const [code, sessionId] = [EXIT_LINE.exec(status)?.[1], SESSION_LINE.exec(status)?.[1]];
  if (code !== undefined) return exited(Number(code), output);
  return { ending: sessionId ? 'running' : 'unclear', output, sessionId };
}

export function isRefusal(text: string): boolean {
  return REFUSAL.test(text.slice(0, 300));
}

/** Older versions reply in JSON, and a script may print a result whole. */
export function readJsonReply(text: string): Reply | undefined {
  const result = parseJsonObject(text) ?? {};
  const output = asString(result.output);
  if (output === undefined) return undefined;
  const code = result.exit_code ?? asObject(result.metadata).exit_code;
  if (typeof code === 'number') return exited(code, output);
  const sessionId = typeof result.session_id === 'number' ? String(result.session_id) : undefined;
  return { ending: sessionId ? 'running' : 'unclear', output, sessionId };
}

/** Adds what later polls showed, which are given last first. */
export function followed(reply: Reply, polls: readonly Poll[]): ShellResult {
  let result = reply;
  for (const poll of polls.filter(({ sessionId }) => sessionId === reply.sessionId).reverse()) {
    const next = poll.reply();
    if (next.ending === 'awaited' || next.ending === 'refused') continue;
    const output = result.output + next.output;
    if (poll.typed.includes(CONTROL_C)) return { ending: 'stopped', output };
    // To stop waiting for a command does not stop it.
    if (next.ending !== 'stopped') result = { ...next, output };
    if (next.ending === 'exited') break;
  }
  return result;
}
