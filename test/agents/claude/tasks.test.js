import assert from 'node:assert/strict';
import { writeFiles } from '../../support/scratch.js';
import { claude } from '../support/clients/index.js';
import { Project } from '../support/project.js';
import { say, use } from '../support/replies.js';
import { DONE, editTotal, RIGHT, TEST } from '../support/shop.js';

const create = (description) => use('TaskCreate', { subject: 'Implement the total', description });
const update = (status) => use('TaskUpdate', { taskId: '1', status });
const BOUNDS = 'Owned paths: src/total.js\nForbidden paths: test/\nStop conditions: npm test passes';

describe('tasks in Claude Code', () => {
  it('refuses a task with no bounds when all tasks need them, and takes it once it has them', async () => {
    const project = Project.withHook(claude);
    writeFiles(project.folder, { '.claude/truthgate/config.local.json': { tasks: 'all' } });
    const { heard } = await project.converse([create('Add the prices.'), create(BOUNDS), say('Shall I start?')]);
    assert.match(heard[0], /BLOCKED: .*owned paths, forbidden paths or stop conditions/);
    assert.match(heard[1], /created/);
    assert.doesNotMatch(heard[1], /BLOCKED/);
  });

  it("spares a solo agent's to-do", async () => {
    const project = Project.withHook(claude);
    const { heard } = await project.converse([
      create('Add the prices.'),
      editTotal(RIGHT),
      update('completed'),
      say('Shall I run the tests?'),
    ]);
    assert.match(heard[2], /Updated task #1/);
    assert.doesNotMatch(heard.join(), /BLOCKED/);
  });

  it('keeps a task open until the work is checked when all tasks are judged', async () => {
    const project = Project.withHook(claude);
    writeFiles(project.folder, { '.claude/truthgate/config.local.json': { tasks: 'all' } });
    const { heard } = await project.converse([
      create(BOUNDS),
      update('in_progress'),
      editTotal(RIGHT),
      update('completed'),
      // In one reply, so that the transcript does not hold the run yet when the hook starts.
      [TEST, update('completed')],
      DONE,
    ]);
    assert.doesNotMatch(heard[0], /BLOCKED/);
    assert.match(heard[3], /BLOCKED: .*src\/total\.js/);
    assert.match(heard[4], /Updated task #1/);
    assert.doesNotMatch(heard[4], /BLOCKED/);
  });
});
