import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { HookBench } from '../../support/hook-bench.js';
import { JEST_FAIL, JEST_PASS } from '../ledger/support.js';
import { bash, call, edit, jsonLines, PROJECT, prompt, transcriptFile } from '../transcript/records.js';

const completed = (more) => ({
  hook_event_name: 'TaskCompleted',
  task_id: '1',
  task_subject: 'Fix totals',
  team_name: 'shop',
  ...more,
});
const update = (status) => call('TaskUpdate', { taskId: '1', status });
const completing = () => update('completed').slice(0, 1);

describe('task-evidence', () => {
  const reasonAt = (transcript_path) => new HookBench().send(completed({ cwd: PROJECT, transcript_path })).reason;
  const reasonAfter = (...records) => reasonAt(transcriptFile([prompt(), records, completing()]));

  it('keeps a task open until a check of its edits has passed', () => {
    assert.match(reasonAfter(edit('a.ts')), /marked as completed, but .*a\.ts` was edited/);
    assert.match(reasonAfter(edit('a.ts'), bash('npm test | tail', JEST_FAIL)), /`npm test` failed/);
    assert.equal(reasonAfter(edit('a.ts'), bash('npm test', JEST_PASS)), '');
  });

  it('keeps a task open while `prove` finds unnoticed lines', () => {
    const unproved = () => [edit('a.ts'), bash('truthgate prove', 'NOT PROVED: 1 unnoticed', 4)];
    assert.match(reasonAfter(unproved(), bash('npm test', JEST_PASS)), /did not prove the change/);
    assert.equal(reasonAfter(unproved(), bash('truthgate prove', 'PROVED: 1 pinned')), '');
  });

  it("spares a solo agent's own to-do list, unless every task is to be judged", () => {
    const transcript_path = transcriptFile([prompt(), edit('a.ts'), completing()]);
    const toDo = completed({ cwd: PROJECT, transcript_path, team_name: undefined });
    assert.equal(new HookBench().send(toDo).verdict, 'allow');
    assert.equal(new HookBench({ 'config.json': { tasks: 'all' } }).send(toDo).verdict, 'block');
  });

  it('asks nothing of a task that changed no code', () => {
    assert.equal(reasonAfter(edit('a.ts'), update('in_progress'), edit('README.md')), '');
  });

  it('waits for a check that is not on disk yet, for a second at most', () => {
    const path = transcriptFile([prompt(), edit('a.ts')]);
    const event = completed({ cwd: PROJECT, transcript_path: path });
    let waited = 0;
    assert.equal(
      new HookBench().verdictWhile(event, (milliseconds) => (waited += milliseconds)),
      'block',
    );
    assert.equal(waited, 1000);

    const late = [bash('npm test', JEST_PASS), completing()].flat();
    assert.equal(
      new HookBench().verdictWhile(event, () => appendFileSync(path, jsonLines([late.shift()]))),
      'allow',
    );
    assert.deepEqual(late, []);
  });

  it('judges the words of a result when there is no transcript', () => {
    const verdictOn = (result) => new HookBench().send(completed({ result })).verdict;
    assert.equal(verdictOn('Changed the rounding.'), 'block');
    assert.equal(verdictOn('Done. Ran `npm test`: 2 failed.'), 'block');
    assert.equal(verdictOn('Changed the rounding. Ran `npm test`: 42 passed.'), 'allow');
    assert.equal(verdictOn(''), 'allow');
  });
});
