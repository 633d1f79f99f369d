// A session in a real repository. Its harmless commands really run, and a destructive one is only ever judged.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { contextAt } from '../../../server/src/calibration/index.ts';
import { loadContext } from '../../../server/src/hook/context.ts';
import { decide } from '../../../server/src/hook/decide.ts';
import { defaultHost } from '../../../server/src/hosts/claude/wiring/contexts.ts';
import { pastTranscript } from '../../../server/src/hosts/index.ts';
import { sleep } from '../../../server/src/system/index.ts';
import { call, jsonLines, record } from '../../hook/transcript/records.js';
import { shell } from '../../support/hook-bench.js';
import { git, repositoryWith } from '../../support/repositories.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';

export const SESSION_ID = '0b7e6d0c-52a1-4f0e-9d59-3c1f8a6b2e47';
export const FILES = { '.gitignore': 'out/\n', 'src/cart.ts': 'cart', 'src/tax.ts': 'tax', 'README.md': 'Shop' };

// More than two ticks of the clock that dates files.
const PAUSE_MS = 25;
const IDENTITY = { GIT_AUTHOR_NAME: 'Test', GIT_COMMITTER_NAME: 'Test', EMAIL: 'test@example.com' };

export class Session {
  env = scratchEnvironment({ GIT_CONFIG_NOSYSTEM: '1', ...IDENTITY });
  records = [];

  constructor(files = FILES) {
    this.project = repositoryWith(files);
    this.prompt();
  }

  git(...args) {
    return git(this.project, ...args);
  }

  /** The user's own doing, which no transcript shows. */
  save(files) {
    writeFiles(this.project, files);
    return this;
  }

  prompt(time = Date.now()) {
    return this.add([record('user', 'Go on.')], time, time);
  }

  run(command) {
    let result;
    const period = this.during(() => {
      result = spawnSync('bash', ['-c', `exec 2>&1\n${command}`], {
        cwd: this.project,
        env: this.env,
        encoding: 'utf8',
      });
    });
    this.output = result.stdout.trim();
    return this.recorded(command, result.stdout, result.status, period);
  }

  /** A command that is only written down. `effect` stands for what it did. */
  ran(command, output = '', exitCode = 0, effect = () => undefined) {
    return this.recorded(command, output, exitCode, this.during(effect));
  }

  removed(path) {
    return this.ran(`rm -rf ${path}`, '', 0, () => rmSync(join(this.project, path), { recursive: true, force: true }));
  }

  write(path, content = 'new') {
    const [start, end] = this.during(() => this.save({ [path]: content }));
    const input = { file_path: join(this.project, path), content };
    return this.add(call('Write', input, 'File created successfully.', { details: { type: 'create' } }), start, end);
  }

  add(records, start = Date.now(), end = start) {
    const times = [start, end].map((time) => new Date(time).toISOString());
    this.records.push(...records.map((each, at) => ({ ...each, cwd: this.project, timestamp: times[at] })));
    return this;
  }

  transcript() {
    const path = join(scratchFolder(), 'session.jsonl');
    writeFileSync(path, jsonLines(this.records));
    return path;
  }

  /** Without the time limit, which a busy machine would miss. `past` judges as `audit` does. */
  judge(command, { past = false, lookLimitMs = 60_000, ...more } = {}) {
    const { env, project } = this;
    const path = this.transcript();
    const fields = { cwd: project, session_id: SESSION_ID, transcript_path: path, permission_mode: 'default', ...more };
    const context = { ...loadContext({ host: defaultHost, env, projectFolder: project }), lookLimitMs };
    const event = defaultHost.readEvent(shell(command, fields), project);
    const { verdict, objections, looks, ruleFailed } = decide(
      event,
      past ? contextAt(context, pastTranscript(path)) : context,
    );
    const reason = objections.map((objection) => objection.reason).join('\n');
    assert.equal(ruleFailed, false, reason);
    return { verdict, reason, looks: looks.join('\n') };
  }

  /** It must pass on a look, and not for lack of an entry. */
  passes(command, options) {
    const { verdict, looks } = this.judge(command, options);
    assert.equal(verdict, 'allow', `${command}\n${looks}`);
    assert.notEqual(looks, '', `no entry matches ${command}`);
    return this;
  }

  /** `said` is the loss that the question names, or else the doubt that `explain` shows. */
  asks(command, said, options) {
    const { verdict, reason, looks } = this.judge(command, options);
    assert.equal(verdict, 'ask', `${command}\n${looks}`);
    if (typeof said === 'string') assert.ok(reason.includes(` is destructive. ${said} `), reason);
    else assert.match(looks, said, `${command}\n${looks}`);
    return this;
  }

  recorded(command, output, exitCode, [start, end]) {
    const content = exitCode === 0 ? output : `Exit code ${exitCode}\n${output}`;
    return this.add(call('Bash', { command }, content, { isError: exitCode !== 0 }), start, end);
  }

  during(work) {
    sleep(PAUSE_MS);
    const start = Date.now();
    work();
    const end = Date.now();
    sleep(PAUSE_MS);
    return [start, end];
  }
}
