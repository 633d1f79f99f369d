// Builds Codex rollouts. Each builder gives records without times, which `rolloutText` adds, a second apart.
import { join } from 'node:path';
import { scratchFolder } from '../../support/scratch.js';
import { PROJECT } from '../../hook/transcript/records.js';

export const START_MS = Date.parse('2026-05-04T10:00:00Z');
export const [MAIN, SECOND, THIRD] = ['1', '3', '5'].map(threadId);

let calls = 0;

/** A larger digit gives a later id. */
export function threadId(digit) {
  return `019d000${digit}-0000-7000-8000-000000000000`;
}

export const event = (type, fields) => ({ type: 'event_msg', payload: { type, ...fields } });
export const item = (type, fields, outer) => event('item_completed', { item: { type, ...fields }, ...outer });
const modelItem = (type, fields) => ({ type: 'response_item', payload: { type, ...fields } });

export const injected = (text) => modelItem('message', { role: 'user', content: [{ type: 'input_text', text }] });
export const prompt = (text = 'Fix the cart.') => [injected(text), item('UserMessage', { content: [{ text }] })];
export const say = (text, phase) => item('AgentMessage', { content: [{ type: 'Text', text }], phase });

/** The call, what `ends` gives for its id, and its output if it has one yet. */
export function call(name, input, output, ends = () => []) {
  const id = `call_${++calls}`;
  const [type, sent] =
    typeof input === 'string'
      ? ['custom_tool_call', { input }]
      : ['function_call', { arguments: JSON.stringify(input) }];
  const parts = Array.isArray(output) ? output.map((text) => ({ type: 'input_text', text })) : output;
  const answer = output === undefined ? [] : modelItem(`${type}_output`, { call_id: id, output: parts });
  return [modelItem(type, { call_id: id, name, ...sent }), ends(id), answer].flat();
}

export const reply = (status, output = '') => `Chunk ID: 1\nWall time: 0.1 seconds\n${status}\nOutput:\n${output}`;
export const exitReply = (code, output) => reply(`Process exited with code ${code}`, output);
export const runningReply = (session, output) => reply(`Process running with session ID ${session}`, output);

export function commandEnd(command, output = '', code = 0, { startedAt, ...fields } = {}) {
  const end = { id: `exec-${++calls}`, command: ['/bin/bash', '-lc', command], cwd: `file://${PROJECT}` };
  const start = startedAt === undefined ? {} : { started_at_ms: START_MS + startedAt * 1000 };
  return item('CommandExecution', { ...end, aggregated_output: output, exit_code: code, ...fields }, start);
}

export const run = (cmd, output = '', code = 0, fields = {}) =>
  call('exec_command', { cmd }, exitReply(code, output), (id) => commandEnd(cmd, output, code, { id, ...fields }));

export const patchText = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
export const CART_PATCH = patchText('*** Update File: src/cart.ts', '@@', '-total(a)', '+sum(a, b)');
export const CART_CHANGE = { 'src/cart.ts': { type: 'update', unified_diff: '@@ -1 +1 @@\n-total(a)\n+sum(a, b)\n' } };

export function placed(changes) {
  return Object.fromEntries(Object.entries(changes).map(([path, change]) => [`${PROJECT}/${path}`, change]));
}

export const patchEnd = (changes = CART_CHANGE, id = `exec-${++calls}`) =>
  item('FileChange', { id, status: 'completed', changes: placed(changes) });
export const patch = (changes) => call('apply_patch', CART_PATCH, 'Success.', (id) => patchEnd(changes, id));

export const scriptReply = (state, ...parts) => [`Script ${state}\nWall time 0.1 seconds\nOutput:\n`, ...parts];
export const script = (text, printed = [], ends = []) =>
  call('exec', text, scriptReply('completed', ...printed), () => ends);

export const OLDER = { history_mode: undefined };
export const subagentOf = (parent, id) => ({
  id,
  source: { subagent: { thread_spawn: { parent_thread_id: parent } } },
});

/** The header is at second `from`. */
export function rolloutText(records, { from = 0, ...meta } = {}) {
  const payload = { id: MAIN, cwd: PROJECT, source: 'cli', history_mode: 'paginated', ...meta };
  const lines = [{ type: 'session_meta', payload }, records].flat(Infinity).map((record, index) => {
    const timestamp = new Date(START_MS + (from + index) * 1000).toISOString();
    return `${JSON.stringify({ timestamp, ...record })}\n`;
  });
  return lines.join('');
}

export const rolloutName = (id, day = '04') => `sessions/2026/05/${day}/rollout-2026-05-${day}T10-00-00-${id}.jsonl`;

/** `others` are further files of the same Codex home. */
export function rolloutFile(records, meta = {}, others = {}) {
  const name = rolloutName(meta.id ?? MAIN);
  return join(scratchFolder({ [name]: rolloutText(records, meta), ...others }), name);
}
