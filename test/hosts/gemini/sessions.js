// Sessions in the forms that Gemini CLI writes.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { scratchFolder } from '../../support/scratch.js';

export const PROJECT = '/work/shop';
export const SESSION = 'aaaa-1111';

let serial = 0;
export const now = () => new Date(Date.UTC(2026, 0, 1) + ++serial * 1000).toISOString();
const message = (type, content, more) => ({ id: `m${++serial}`, timestamp: now(), type, content, ...more });

export const prompt = (text = 'Fix the cart.', more) => message('user', [{ text }], more);
export const say = (text) => message('gemini', text, { model: 'gemini' });
export const info = (text) => message('info', text);
export const copyOfReply = (text) => message('gemini', [{ text }]);

/** Each version of a reply with one call, and then the message with its result. Without `response` it is scheduled. */
export function call(name, args, response, more) {
  const reply = say('');
  const scheduled = { id: `c${++serial}`, name, args, status: 'scheduled', timestamp: now() };
  const versions = [reply, { ...reply, toolCalls: [scheduled] }];
  if (!response) return versions;
  const result = [{ functionResponse: { id: scheduled.id, name, response } }];
  const status = response.error ? 'error' : 'success';
  const ended = { ...scheduled, status, timestamp: now(), result, ...more };
  return [...versions, { ...reply, toolCalls: [ended] }, message('user', result)];
}

export const shell = (command, output, args) => call('run_shell_command', { command, ...args }, output && { output });

export function run(command, output, code = 0, args = {}) {
  const lines = [`Output: ${output}`, ...(code ? [`Exit Code: ${code}`] : []), 'Process Group PGID: 7'];
  return shell(command, `<untrusted_context>\n${lines.join('\n')}\n</untrusted_context>`, args);
}

export const edit = (file_path = 'src/cart.ts') =>
  call('replace', { file_path, old_string: 'sum(a)', new_string: 'sum(a, b)' }, { output: 'Modified.' });

export function header(project = PROJECT, more = {}) {
  return { sessionId: SESSION, projectHash: createHash('sha256').update(project).digest('hex'), kind: 'main', ...more };
}

export const jsonLines = (records, first = header()) =>
  [first, ...records.flat(Infinity)].map((record) => `${JSON.stringify(record)}\n`).join('');

export function documentOf(records, project = PROJECT) {
  const messages = [...new Map(records.flat(Infinity).map((each) => [each.id, each])).values()];
  const { kind, ...metadata } = header(project);
  return JSON.stringify({ ...metadata, messages, kind }, null, 2);
}

export function sessionFile(records, subagents = {}) {
  const files = { '.project_root': PROJECT, 'chats/session.jsonl': jsonLines(records) };
  for (const [id, own] of Object.entries(subagents)) {
    files[`chats/${SESSION}/${id}.jsonl`] = jsonLines(own, header(PROJECT, { sessionId: id, kind: 'subagent' }));
  }
  return join(scratchFolder(files), 'chats', 'session.jsonl');
}
