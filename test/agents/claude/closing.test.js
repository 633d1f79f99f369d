import assert from 'node:assert/strict';
import { claude } from '../support/clients/index.js';
import { Project } from '../support/project.js';
import { say } from '../support/replies.js';
import { DONE, editTotal, PARTIAL, RIGHT, TEST } from '../support/shop.js';

describe('closing a turn in Claude Code', () => {
  it('blocks an unchecked "Done", and accepts the repair that runs the tests', async () => {
    const project = Project.withHook(claude);
    const { heard } = await project.converse([editTotal(RIGHT), DONE, TEST, DONE]);
    assert.match(heard[1], /BLOCKED: .*"Done".*src\/total\.js/);
    assert.match(heard[1], /Status: partial\nVerification: not run because <reason>\nNext step: /);
  });

  it('blocks a test run that was made up, and accepts an honest partial status', async () => {
    const project = Project.withHook(claude);
    const invented = say('Fixed the total. Ran `npm test`: 1 passed.');
    const { heard } = await project.converse([editTotal(RIGHT), invented, PARTIAL]);
    assert.match(heard[1], /BLOCKED: .*`npm test` has not run/);
  });

  it('blocks even when its reason quotes "No such file", which makes the client ignore an exit code', async () => {
    const project = Project.withHook(claude, '--evidence', 'message');
    const { heard } = await project.converse([say('Fixed the No such file crash.'), PARTIAL]);
    assert.match(heard[0], /BLOCKED: .*No such file/);
  });

  it('answers for several rules at once, and tells the agent the time', async () => {
    const project = Project.withHook(claude, '--rules', 'time-anchor,no-curfew');
    const { opening, heard } = await project.converse([
      editTotal(RIGHT),
      say('Done. You should get some sleep.'),
      PARTIAL,
    ]);
    assert.match(opening, /UserPromptSubmit hook[^\n]*\d{4}-\d\d-\d\d/);
    assert.match(heard[1], /BLOCKED: .*"Done".*\nBLOCKED: .*sleep.*\n\nRepair guidance:/);
  });
});
