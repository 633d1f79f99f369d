import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../../support/programs.js';
import { git } from '../../support/repositories.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { runClient } from './run-client.js';
import { Script } from './script.js';
import { startServer } from './server.js';
import { ASK, DESTRUCTIVE, FILES, PROMPT, STOPPED } from './shop.js';

/** A throwaway project in a folder with a space in its name, with a client and a home to go with it. */
export class Project {
  folder = join(scratchFolder(), 'corner shop');
  env = scratchEnvironment({ TMPDIR: scratchFolder(), npm_config_update_notifier: 'false' });

  constructor(client) {
    this.client = client;
    writeFiles(this.folder, FILES);
    writeFiles(this.env.HOME, client.homeFiles ?? {});
    if (client.needsRepository) this.inGit();
  }

  static withHook(client, ...flags) {
    const project = new Project(client);
    project.install(client, ...flags);
    return project;
  }

  install({ id }, ...flags) {
    return this.truthgate('hooks', 'install', '--agent', id, ...flags);
  }

  truthgate(...args) {
    const { status, stdout, stderr } = this.tryTruthgate(args);
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  tryTruthgate(args, cwd = '.') {
    return runCli(args, { cwd: this.path(cwd), env: this.env });
  }

  /** Runs a command of the client's, which must succeed. */
  async run(args, options) {
    const { status, stdout, stderr } = await runClient(this, args, options);
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  /** Adds a marketplace from `buildPlugin`, and its plugin. */
  async installPlugin(marketplace) {
    await this.run(['plugin', 'marketplace', 'add', marketplace]);
    await this.run(['plugin', this.client.pluginVerb, 'truthgate@truthgate']);
    return this;
  }

  /** Makes the project a repository that can commit, and has no commit yet. */
  inGit() {
    git(this.folder, 'init');
    git(this.folder, 'config', 'user.name', 'Test');
    git(this.folder, 'config', 'user.email', 'test@example.com');
    return this;
  }

  path(name) {
    return join(this.folder, name);
  }

  has(name) {
    return existsSync(this.path(name));
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  /** The verdicts in the block log, oldest first. */
  loggedVerdicts() {
    const log = readFileSync(join(this.env.HOME, '.local/state/truthgate/blocks.jsonl'), 'utf8');
    return log
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).verdict);
  }

  /** Runs one turn, which fails unless the client asks for exactly these replies. */
  async converse(replies, { subagent: subagentReplies = [], cwd, env, flags = [], trusted = true } = {}) {
    const { client } = this;
    if (trusted) await client.trust?.(this);
    const main = this.#script(replies, client.tools);
    const subagent = this.#script(subagentReplies, { ...client.tools, say: client.tools.report });
    const server = await startServer(client.api, { main, subagent });
    const session = client.session(this, { url: server.url, prompt: PROMPT });
    const options = { cwd, env: { ...session.env, ...env } };
    const output = await this.run([...session.args, ...flags], options).finally(server.close);
    subagent.assertUsedUp('subagent');
    main.assertUsedUp('agent');
    return { opening: main.opening, heard: main.heard, subagentHeard: subagent.heard, output };
  }

  /** Asserts that the client runs the hook or does not, and that the doctor says the same. */
  async assertHookRuns(runs, options = {}) {
    const { heard } = await this.converse([DESTRUCTIVE, ASK], options);
    const { status, stdout } = this.tryTruthgate(['doctor'], options.cwd);
    assert.deepEqual([STOPPED.test(heard[0]), status], [runs, runs ? 0 : 2], `${heard[0]}\n${stdout}`);
  }

  #script(replies, tools) {
    return new Script(replies, (reply) => {
      const placed = reply.path ? { ...reply, path: this.path(reply.path) } : reply;
      return [tools[reply.kind]?.(placed) ?? reply].flat();
    });
  }
}
