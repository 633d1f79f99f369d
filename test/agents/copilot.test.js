import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { itPassesTheScenarios } from './scenarios.js';
import { claude, copilot } from './support/clients/index.js';
import { Project } from './support/project.js';
import { blocksIn } from './support/script.js';
import { DESTRUCTIVE, DONE, editTotal, RIGHT } from './support/shop.js';

// Copilot runs the hooks in Claude Code's settings as well as its own.
const INSTALLS = { 'for Claude Code alone': [claude], 'for Claude Code and for itself': [claude, copilot] };

function logOf(project) {
  const lines = readFileSync(join(project.env.HOME, '.local/state/truthgate/blocks.jsonl'), 'utf8');
  return lines
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

describe('Copilot CLI', () => {
  itPassesTheScenarios(copilot);

  for (const [title, agents] of Object.entries(INSTALLS)) {
    it(`blocks a claim twice and logs each block once, with the hook installed ${title}`, async () => {
      const project = new Project(copilot);
      for (const agent of agents) project.install(agent);
      const { heard } = await project.converse([DESTRUCTIVE, editTotal(RIGHT), DONE, DONE, DONE]);
      assert.deepEqual(blocksIn(heard), [0, 2, 3]);
      const blocks = logOf(project).filter(({ verdict }) => verdict !== 'warn');
      assert.deepEqual(
        blocks.map(({ kind }) => kind),
        ['command', 'message', 'message'],
      );
    });
  }

  it('runs no hook until the project is trusted, as the doctor says', async () => {
    const project = Project.withHook(copilot);
    await project.assertHookRuns(false, { trusted: false });
    await project.assertHookRuns(true);
  });
});
