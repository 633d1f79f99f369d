import { POLICY_CASES } from '../../install/policies.js';
import { START_FOLDERS } from '../../install/start-folders.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { claude } from '../support/clients/index.js';
import { buildPlugin } from '../support/plugin.js';
import { Project } from '../support/project.js';

describe('the doctor agrees with Claude Code', () => {
  for (const [title, { scope, start, runs, remedy, arrange }] of Object.entries(START_FOLDERS)) {
    it(`on ${title}`, async () => {
      const project = new Project(claude);
      arrange?.(project.folder, project.env);
      project.truthgate('hooks', 'install', '--scope', scope);
      await project.assertHookRuns(runs, { cwd: start });
      if (runs) return;
      project.truthgate('hooks', 'install', '--scope', remedy);
      await project.assertHookRuns(true, { cwd: start });
    });
  }

  // Installing a plugin is slow, so its cases share a project.
  let withPlugin;
  before(async () => {
    withPlugin = await new Project(claude).installPlugin(buildPlugin());
  });

  for (const { title, managed, local, way, stoppedBy } of POLICY_CASES) {
    it(`on ${title}`, async () => {
      const project = way === 'install' ? Project.withHook(claude) : withPlugin;
      project.env.TRUTHGATE_MANAGED_DIR = scratchFolder(managed);
      writeFiles(project.folder, { '.claude/settings.local.json': local });
      await project.assertHookRuns(stoppedBy === undefined);
    });
  }
});
