import assert from 'node:assert/strict';
import { itPassesTheScenarios } from './scenarios.js';
import { codex } from './support/clients/index.js';
import { buildPlugin } from './support/plugin.js';
import { Project } from './support/project.js';
import { DESTRUCTIVE, DONE, editTotal, MARKER, RIGHT, STOPPED, TEST } from './support/shop.js';

describe('Codex', () => {
  itPassesTheScenarios(codex);

  it('stops a command and judges claims with the plugin for Claude Code', async () => {
    const project = await new Project(codex).installPlugin(buildPlugin());
    const { heard } = await project.converse([DESTRUCTIVE, editTotal(RIGHT), DONE, TEST, DONE]);
    assert.match(heard[0], STOPPED);
    assert.match(heard[2], /BLOCKED: .*"Done".*src\/total\.js/);
    assert.ok(!project.has(MARKER));
  });

  it('runs no hook until both the project and the hook are trusted, as the doctor says', async () => {
    const project = Project.withHook(codex);
    await project.assertHookRuns(false, { trusted: false });
    await codex.trust(project, { hooks: false });
    await project.assertHookRuns(false, { trusted: false });
    await project.assertHookRuns(true);
  });
});
