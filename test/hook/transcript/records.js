// Builds transcripts in Claude Code's format. Each helper gives a list of records, and lists may nest.
import { join } from 'node:path';
import { scratchFolder } from '../../support/scratch.js';

export const PROJECT = '/home/ada/shop';

let calls = 0;

export function record(type, content, extra = {}) {
  return { isSidechain: false, type, message: { role: type, content }, cwd: PROJECT, ...extra };
}

export const prompt = (text = 'Fix the cart.') => [record('user', text)];
export const say = (text) => [record('assistant', [{ type: 'text', text }])];

/** A call and its result. `details` is the tool's own account, and the rest goes on both records. */
export function call(name, input, content = '', { isError = false, details = {}, ...extra } = {}) {
  const id = `toolu_${++calls}`;
  const result = { tool_use_id: id, type: 'tool_result', content, is_error: isError };
  return [
    record('assistant', [{ type: 'tool_use', id, name, input }], extra),
    record('user', [result], { toolUseResult: isError ? `Error: ${content}` : details, ...extra }),
  ];
}

export function edit(path, before = 'total = 1', after = 'total = 2') {
  const file_path = path.startsWith('/') ? path : `${PROJECT}/${path}`;
  return call('Edit', { file_path, old_string: before, new_string: after }, 'The file has been updated.');
}

export function bash(command, output = '', exitCode = 0, extra = {}) {
  const content = exitCode === 0 ? output : `Exit code ${exitCode}\n${output}`;
  return call('Bash', { command }, content, { isError: exitCode !== 0, ...extra });
}

export function background(command, taskId) {
  const content = `Command running in background with ID: ${taskId}.`;
  return call('Bash', { command, run_in_background: true }, content, { details: { backgroundTaskId: taskId } });
}

/** As it arrives in the middle of a turn. */
export function notification(taskId, exitCode, outputFile = '/nowhere/task.output') {
  const [status, ending] = exitCode
    ? ['failed', `failed with exit code ${exitCode}`]
    : ['completed', 'completed (exit code 0)'];
  const text =
    `<task-notification>\n<task-id>${taskId}</task-id>\n<output-file>${outputFile}</output-file>\n` +
    `<status>${status}</status>\n<summary>Background command "check" ${ending}</summary>\n</task-notification>`;
  return [{ isSidechain: false, attachment: { type: 'queued_command', prompt: text }, type: 'attachment' }];
}

export function jsonLines(records) {
  return records
    .flat(Infinity)
    .map((each) => `${typeof each === 'string' ? each : JSON.stringify(each)}\n`)
    .join('');
}

/** Writes `session.jsonl` and any files beside it, and returns its path. */
export function transcriptFile(records, files = {}) {
  return join(scratchFolder({ 'session.jsonl': jsonLines(records), ...files }), 'session.jsonl');
}
