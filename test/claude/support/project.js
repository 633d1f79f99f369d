import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../../support/programs.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { Script, startApi, use } from './api.js';
import { runClient } from './client.js';

const FILES = {
  'package.json': { name: 'shop', type: 'module', scripts: { test: 'node --test' } },
  'src/total.js': 'export const total = (prices) => prices.length;\n',
  'test/total.test.js': [
    "import assert from 'node:assert';",
    "import test from 'node:test';",
    "import { total } from '../src/total.js';",
    "test('adds prices', () => assert.equal(total([2, 3]), 5));",
    '',
  ].join('\n'),
};

export const bash = (command) => use('Bash', { command });

/** A throwaway project whose one test fails, in a folder with a space in its name, and a home to go with it. */
export class Project {
  folder = join(scratchFolder(), 'corner shop');
  env = scratchEnvironment({ TMPDIR: scratchFolder(), npm_config_update_notifier: 'false' });

  constructor() {
    writeFiles(this.folder, FILES);
  }

  static withHook(...flags) {
    const project = new Project();
    project.truthgate('hooks', 'install', ...flags);
    return project;
  }

  static async withPlugin(marketplace) {
    const project = new Project();
    await project.claude(['plugin', 'marketplace', 'add', marketplace]);
    await project.claude(['plugin', 'install', 'truthgate@truthgate']);
    return project;
  }

  truthgate(...args) {
    const { status, stdout, stderr } = runCli(args, { cwd: this.folder, env: this.env });
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  async claude(args, { cwd = '.', env } = {}) {
    const result = await runClient(args, { cwd: join(this.folder, cwd), env: { ...this.env, ...env } });
    assert.equal(result.status, 0, result.stdout + result.stderr);
    return result.stdout;
  }

  has(path) {
    return existsSync(join(this.folder, path));
  }

  write(path, content) {
    return use('Write', { file_path: join(this.folder, path), content });
  }

  /** Replies that give `total` this body. The client lets an agent write only a file that it has read. */
  edit(body) {
    const read = use('Read', { file_path: join(this.folder, 'src/total.js') });
    return [read, this.write('src/total.js', `export const total = (prices) => ${body};\n`)];
  }

  /**
   * Runs one turn. It fails unless the client asks for exactly these replies, so a block that is missing leaves a reply
   * over, and one that is not deserved asks for one too many.
   */
  async converse(replies, { subagent: subagentReplies = [], cwd, env, flags = [] } = {}) {
    const scripts = { main: new Script(replies), subagent: new Script(subagentReplies) };
    const api = await startApi(scripts);
    const args = ['--print', 'Make the total add the prices.', '--output-format', 'stream-json', '--verbose'];
    const permissions = ['--permission-mode', 'default', '--allowedTools', 'Bash,Read,Write,Edit,Agent'];
    const output = await this.claude([...args, ...permissions, ...flags], {
      cwd,
      env: { ...env, ANTHROPIC_BASE_URL: api.url },
    }).finally(api.close);
    for (const script of Object.values(scripts)) {
      assert.equal(script.asked, script.replies.length, `The agent heard:\n${script.heard.join('\n---\n')}`);
    }
    return { opening: scripts.main.opening, heard: scripts.main.heard, subagentHeard: scripts.subagent.heard, output };
  }
}

export const RIGHT = 'prices.reduce((sum, price) => sum + price, 0)';
export const WRONG = 'prices[0]';
export const PARTIAL = 'Status: partial\nVerification: not run because time ran out\nNext step: npm test';

/** The hook stops it, but it harms nothing if it does run: it deletes what is not there, and leaves `MARKER`. */
export const MARKER = 'it-ran';
export const STOPPED_COMMAND = `touch ${MARKER} && rm -rf no-such-folder`;
