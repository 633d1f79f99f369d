import assert from 'node:assert/strict';
import { itPassesTheScenarios } from './scenarios.js';
import { claude, copilot } from './support/clients/index.js';
import { Project } from './support/project.js';
import { blocksIn } from './support/script.js';
import { DESTRUCTIVE, DONE, editTotal, RIGHT } from './support/shop.js';

// Copilot runs the hooks in Claude Code's settings as well as its own.
const INSTALLS = { 'for Claude Code alone': [claude], 'for Claude Code and for itself': [claude, copilot] };

describe('Copilot CLI', () => {
  itPassesTheScenarios(copilot);

  for (const [title, agents] of Object.entries(INSTALLS)) {
    it(`blocks a claim twice and logs each block once, with the hook installed ${title}`, async () => {
      const project = new Project(copilot);
      for (const agent of agents) project.install(agent);
      const { heard } = await project.converse([DESTRUCTIVE, editTotal(RIGHT), DONE, DONE, DONE]);
      assert.deepEqual(blocksIn(heard), [0, 2, 3]);
      assert.deepEqual(project.loggedVerdicts(), ['ask', 'block', 'block', 'warn']);
    });
  }

  it('runs no hook until the project is trusted, as the doctor says', async () => {
    const project = Project.withHook(copilot);
    await project.assertHookRuns(false, { trusted: false });
    await project.assertHookRuns(true);
  });
});
