// Messages in the form that OpenCode's API and its export give.
export const PROJECT = '/work/shop';

let clock = 1_800_000_000_000;
const tick = () => (clock += 1000);

export const user = (...parts) => ({ info: { role: 'user', time: { created: tick() } }, parts });
export const text = (words, more) => ({ type: 'text', text: words, ...more });
export const prompt = (words = 'Fix the cart.') => user(text(words));
export const feedback = () => user(text('BLOCKED: no test has run.', { synthetic: true }));

export function reply(parts, more) {
  const time = { created: tick(), completed: tick() };
  return {
    info: { role: 'assistant', time, path: { cwd: PROJECT }, ...more },
    parts: [{ type: 'step-start' }, ...parts],
  };
}

export const say = (words, more) => reply([text(words)], more);

export function tool(name, input, output, metadata = {}, status = output === undefined ? 'running' : 'completed') {
  const result = status === 'error' ? { error: output } : { output };
  return {
    type: 'tool',
    tool: name,
    state: { status, input, ...result, metadata, time: { start: tick(), end: tick() } },
  };
}

export const call = (...args) => reply([tool(...args)]);
export const run = (command, output, exit = 0) => call('bash', { command }, output, { exit });
export const edit = (filePath = 'src/cart.ts', oldString = 'sum(a)', newString = 'sum(a, b)') =>
  call('edit', { filePath, oldString, newString }, 'Applied.');
export const task = (sessionId, state = 'completed') =>
  call('task', { subagent_type: 'general' }, `<task id="${sessionId}" state="${state}">`, { sessionId });
