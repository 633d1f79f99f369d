import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { POLICY_CASES } from '../install/policies.js';
import { START_FOLDERS } from '../install/start-folders.js';
import { ROOT, runCli } from '../support/programs.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { say } from './support/api.js';
import { bash, Project, STOPPED_COMMAND } from './support/project.js';

/** Asserts that Claude Code runs the hook or does not, and that the doctor says the same. */
async function assertRuns(project, runs, cwd = '.') {
  const { heard } = await project.converse([bash(STOPPED_COMMAND), say('May I go on?')], { cwd });
  const { status, stdout } = runCli(['doctor'], { cwd: join(project.folder, cwd), env: project.env });
  assert.deepEqual([heard[0].includes('BLOCKED: '), status], [runs, runs ? 0 : 2], stdout);
}

describe('the doctor agrees with Claude Code', () => {
  for (const [title, { scope, start, runs, remedy, arrange }] of Object.entries(START_FOLDERS)) {
    it(`on ${title}`, async () => {
      const project = new Project();
      arrange?.(project.folder, project.env);
      project.truthgate('hooks', 'install', '--scope', scope);
      await assertRuns(project, runs, start);
      if (runs) return;
      project.truthgate('hooks', 'install', '--scope', remedy);
      await assertRuns(project, true, start);
    });
  }

  // Installing a plugin is slow, so its cases share a project.
  let withPlugin;
  before(async () => {
    const marketplace = scratchFolder();
    execFileSync(process.execPath, [join(ROOT, 'scripts', 'plugin.js'), marketplace], { cwd: ROOT });
    withPlugin = await Project.withPlugin(marketplace);
  });

  for (const { title, managed, local, way, stoppedBy } of POLICY_CASES) {
    it(`on ${title}`, async () => {
      const project = way === 'install' ? Project.withHook() : withPlugin;
      project.env.TRUTHGATE_MANAGED_DIR = scratchFolder(managed);
      writeFiles(project.folder, { '.claude/settings.local.json': local });
      await assertRuns(project, stoppedBy === undefined);
    });
  }
});
