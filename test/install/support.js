import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { planInstall } from '../../server/src/install/plan-install.ts';
import { planUninstall } from '../../server/src/install/plan-uninstall.ts';
import { applyPlan } from '../../server/src/install/plan.ts';
import { readReply } from '../support/hook-bench.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';

export const SETTINGS = '.claude/settings.json';
export const CONFIG = '.claude/truthgate/config.json';

/** A project with an awkward name and a home of its own. */
export class TestSite {
  projectFolder = join(scratchFolder(), "Zoë's $HOME app");

  constructor(files = {}, env = {}) {
    this.env = scratchEnvironment(env);
    this.write({ 'package.json': { type: 'module' }, ...files });
  }

  install(options = {}) {
    const plan = planInstall(this, { scope: 'project', ...options });
    applyPlan(plan);
    return plan;
  }

  uninstall(scope = 'project', agents = undefined) {
    const plan = planUninstall(this, scope, agents);
    applyPlan(plan);
    return plan;
  }

  path(name) {
    return join(this.projectFolder, name);
  }

  write(files) {
    writeFiles(this.projectFolder, files);
  }

  read(name) {
    return existsSync(this.path(name)) ? readFileSync(this.path(name), 'utf8') : undefined;
  }

  json(name) {
    return JSON.parse(this.read(name).trim());
  }

  /** Every folder and file of the project, with its content. */
  snapshot(folder = this.projectFolder) {
    const paths = readdirSync(folder, { recursive: true })
      .sort()
      .map((name) => [name, join(folder, name)]);
    return paths.map(([name, path]) => [name, statSync(path).isFile() && readFileSync(path, 'utf8')]);
  }

  /** Runs what a settings file wires to an event, as Claude Code does after the agent has changed folder. */
  fire(payload, { settings = this.path(SETTINGS), env, shell = ['/bin/sh', '-c'], cwd = this.env.HOME } = {}) {
    const { command } = JSON.parse(readFileSync(settings, 'utf8').trim()).hooks[payload.hook_event_name].at(-1)
      .hooks[0];
    return readReply(
      spawnSync(shell[0], [...shell.slice(1), command], {
        cwd,
        env: { ...this.env, CLAUDE_PROJECT_DIR: this.projectFolder, ...env },
        input: JSON.stringify({ cwd: this.projectFolder, ...payload }),
        encoding: 'utf8',
      }),
    );
  }
}

export const group = (command, matcher) => ({ ...(matcher && { matcher }), hooks: [{ type: 'command', command }] });
