import assert from 'node:assert/strict';
import { itPassesTheScenarios } from './scenarios.js';
import { claude, gemini } from './support/clients/index.js';
import { Project } from './support/project.js';
import { blocksIn } from './support/script.js';
import { DESTRUCTIVE, DONE, editTotal, MARKER, RIGHT, STOPPED, TEST } from './support/shop.js';

describe('Gemini CLI', () => {
  itPassesTheScenarios(gemini, { subfolderScope: 'user' });

  it('stops a command and judges claims after `hooks migrate --from-claude`', async () => {
    const project = new Project(gemini);
    project.install(claude);
    gemini.trust(project);
    await project.run(['hooks', 'migrate', '--from-claude']);
    const { heard } = await project.converse([DESTRUCTIVE, editTotal(RIGHT), DONE, TEST, DONE]);
    assert.match(heard[0], STOPPED);
    assert.match(heard[2], /BLOCKED: .*"Done".*src\/total\.js/);
    assert.deepEqual(blocksIn(heard), [0, 2]);
    assert.ok(!project.has(MARKER));
  });
});
