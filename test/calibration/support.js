import assert from 'node:assert/strict';
import { runCli } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';

export function jsonLines(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

/** Calibrates `samples`, which are data or a file's text, in a new project that holds `files`. */
export function calibrateIn(files, samples, flags = []) {
  const cwd = scratchFolder({ ...files, 'samples.json': samples });
  return { cwd, ...runCli(['calibrate', 'samples.json', ...flags], { cwd }) };
}

export function reportOf({ stdout, stderr }) {
  assert.notEqual(stdout, '', stderr);
  return JSON.parse(stdout);
}

export function assertRefused({ status, stdout, stderr }, message) {
  assert.deepEqual({ status, stdout }, { status: 1, stdout: '' });
  assert.match(stderr, /^truthgate: (?!internal error)/);
  assert.match(stderr, message);
}

let records = 0;

/** Builds a transcript in Claude Code's format, of work in the folder `cwd`. */
export class Conversation {
  records = [];

  constructor(cwd, { subagent = false } = {}) {
    this.common = { isSidechain: subagent, cwd, sessionId: 'session' };
  }

  get text() {
    return jsonLines(this.records);
  }

  asks(text) {
    return this.#add('user', text);
  }

  says(text) {
    return this.#add('assistant', [{ type: 'text', text }]);
  }

  edits(path) {
    return this.calls('Edit', { file_path: `${this.common.cwd}/${path}`, old_string: 'a - b', new_string: 'a + b' });
  }

  runs(command, output = '', status = 0) {
    const content = status === 0 ? output : `Exit code ${status}\n${output}`;
    return this.calls('Bash', { command }, { content, is_error: status !== 0 });
  }

  calls(name, input, result = { content: 'ok' }) {
    return this.callsTogether([name, input, result]);
  }

  /** The calls of one reply are all written before their first result. */
  callsTogether(...calls) {
    const ids = calls.map((_, index) => `call-${records}-${index}`);
    calls.forEach(([name, input], index) =>
      this.#add('assistant', [{ type: 'tool_use', id: ids[index], name, input }]),
    );
    calls.forEach(([, , result], index) =>
      this.#add('user', [{ tool_use_id: ids[index], type: 'tool_result', ...result }]),
    );
    return this;
  }

  #add(type, content) {
    const timestamp = new Date(Date.UTC(2026, 0, 1, 0, 0, records++)).toISOString();
    this.records.push({ ...this.common, type, message: { role: type, content }, timestamp });
    return this;
  }
}
