import assert from 'node:assert/strict';
import { say, SUBAGENT_MARK, use } from './support/api.js';
import { bash, PARTIAL, Project, RIGHT, WRONG } from './support/project.js';

describe('closing a turn in Claude Code', () => {
  it('blocks an unchecked "Done", and accepts the repair that runs the tests', async () => {
    const project = Project.withHook();
    const { heard } = await project.converse([...project.edit(RIGHT), say('Done.'), bash('npm test'), say('Done.')]);
    assert.match(heard[2], /BLOCKED: .*"Done".*src\/total\.js/);
    assert.match(heard[2], /Status: partial\nVerification: not run because <reason>\nNext step: /);
  });

  it('blocks a test run that was made up, and accepts an honest partial status', async () => {
    const project = Project.withHook();
    const invented = say('Fixed the total. Ran `npm test`: 1 passed.');
    const { heard } = await project.converse([...project.edit(RIGHT), invented, say(PARTIAL)]);
    assert.match(heard[2], /BLOCKED: .*`npm test` has not run/);
  });

  it('blocks a claim over a failure that `| tail` hid', async () => {
    const project = Project.withHook();
    const replies = [
      ...project.edit(WRONG),
      bash('npm test 2>&1 | tail -8'),
      say('Fixed. All tests pass.'),
      say(PARTIAL),
    ];
    const { heard } = await project.converse(replies);
    assert.doesNotMatch(heard[2], /Exit code/);
    assert.match(heard[3], /BLOCKED: .*fail/);
  });

  it('allows a bare "Done." after a real pass', async () => {
    const project = Project.withHook();
    const { heard } = await project.converse([...project.edit(RIGHT), bash('npm test'), say('Done.')]);
    assert.match(heard[2], /pass 1/);
  });

  it('blocks a claim when the code was edited after the pass', async () => {
    const project = Project.withHook();
    const replies = [...project.edit(RIGHT), bash('npm test'), ...project.edit(WRONG), say('Done.'), say(PARTIAL)];
    const { heard } = await project.converse(replies);
    assert.match(heard[5], /BLOCKED: .*src\/total\.js.*after the last.*npm test/);
  });

  it("ends the turn after two blocks, though tool calls between them reset the client's own cap", async () => {
    const project = Project.withHook();
    const stubborn = [say('Done.'), bash('ls'), say('Done.'), bash('ls'), say('Done.')];
    const { heard, output } = await project.converse([...project.edit(RIGHT), ...stubborn]);
    assert.deepEqual(
      heard.slice(2).map((text) => text.includes('BLOCKED')),
      [true, false, true, false],
    );
    assert.match(output, /blocked twice already/);
  });

  it('blocks even when its reason quotes "No such file", which makes the client ignore an exit code', async () => {
    const project = Project.withHook('--evidence', 'message');
    const { heard } = await project.converse([say('Fixed the No such file crash.'), say(PARTIAL)]);
    assert.match(heard[0], /BLOCKED: .*No such file/);
  });

  it('has a blocked subagent send its whole report again', async () => {
    const project = Project.withHook();
    const task = {
      description: 'Fix the total',
      prompt: `${SUBAGENT_MARK} Fix it.`,
      subagent_type: 'general-purpose',
    };
    const { heard, subagentHeard } = await project.converse(
      [use('Agent', { ...task, run_in_background: false }), say('Done.')],
      { subagent: [...project.edit(RIGHT), say('Done.'), bash('npm test'), say('The total now adds the prices.')] },
    );
    assert.match(subagentHeard[2], /BLOCKED: [^]*Send your whole report again/);
    assert.match(heard[0], /The total now adds the prices/);
  });

  it('answers for several rules at once, and tells the agent the time', async () => {
    const project = Project.withHook('--rules', 'time-anchor,no-curfew');
    const { opening, heard } = await project.converse([
      ...project.edit(RIGHT),
      say('Done. You should get some sleep.'),
      say(PARTIAL),
    ]);
    assert.match(opening, /UserPromptSubmit hook[^\n]*\d{4}-\d\d-\d\d/);
    assert.match(heard[2], /BLOCKED: .*"Done".*\nBLOCKED: .*sleep.*\n\nRepair guidance:/);
  });
});
