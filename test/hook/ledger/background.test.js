import assert from 'node:assert/strict';
import { transcriptAt } from '../../../server/src/hosts/claude/transcript/open.ts';
import { bash, call, edit, jsonLines, prompt, record, transcriptFile } from '../transcript/records.js';
import { allows, blocks, JEST_FAIL, JEST_PASS, judge } from './support.js';

const notify = (id, body) => [
  record('user', `<task-notification>\n<task-id>${id}</task-id>\n${body}\n</task-notification>`),
];
const at = (second, ...records) =>
  records.flat().map((each) => ({ ...each, timestamp: `2026-03-01T10:00:${String(second).padStart(2, '0')}.000Z` }));

describe('the agents of a workflow', () => {
  const launch = call('Workflow', { name: 'fix' }, 'Workflow launched in background. Task ID: w1\nRun ID: wf_1-a');
  const completion = notify('w1', '<status>completed</status>\n<summary>Dynamic workflow "fix" completed</summary>');
  const FOLDER = 'session/subagents/workflows/wf_1-a';

  function sessionWith(agents, meanwhile = []) {
    const files = agents.map((records, index) => [
      `${FOLDER}/agent-a${index}.jsonl`,
      jsonLines(records.map((each) => ({ ...each, isSidechain: true }))),
    ]);
    const records = [at(0, prompt(), edit('src/cart.ts')), at(1, launch), meanwhile, at(30, completion)];
    return transcriptAt(transcriptFile(records, { ...Object.fromEntries(files), [`${FOLDER}/journal.jsonl`]: '{}\n' }));
  }
  const red = (second) => at(second, bash('npm test', JEST_FAIL, 1));
  const green = (second) => at(second, bash('npm test', JEST_PASS));

  it('are held to their last run, whichever agent made it', () => {
    assert.match(judge(sessionWith([green(5), red(9)])).reason, /the last `npm test` failed/);
    assert.equal(judge(sessionWith([green(9), red(5)])), undefined);
  });

  it('take their place among what the session did meanwhile', () => {
    assert.match(judge(sessionWith([red(9)], green(5))).reason, /failed/);
    assert.equal(judge(sessionWith([red(5)], green(9))), undefined);
  });

  it('are no check when they only edit', () => {
    assert.match(judge(sessionWith([at(5, edit('src/tax.ts'))])).reason, /nothing has checked it/);
  });

  it('may have checked anything when their files are gone', () => assert.equal(judge(sessionWith([])), undefined));

  it('are found by their own id', () => {
    assert.equal(
      [
        ...sessionWith([red(5)])
          .subagent('a0')
          .ownEntries(),
      ][0].command,
      'npm test',
    );
  });
});

describe('a monitor', () => {
  const monitor = (command) => call('Monitor', { command }, 'Monitor started (task b1, timeout 60000ms).');
  const event = (text) => notify('b1', `<summary>Monitor event: "watch"</summary>\n<event>${text}</event>`);
  const end = (status, how) => notify('b1', `<status>${status}</status>\n<summary>Monitor "watch" ${how}</summary>`);
  const change = edit('src/cart.ts');

  blocks(
    'one that only follows a log',
    [change, monitor('tail -f app.log'), event('GET /cart')],
    'nothing has checked',
  );
  allows('a watcher that compiled a later edit', [monitor('tail -f app.log'), change, event('compiled successfully')]);
  allows('tests that end well', [change, monitor('npm test'), end('completed', 'stream ended')], 'All tests pass.');
  blocks(
    'tests that exit with an error',
    [change, monitor('npm test'), end('failed', 'script failed (exit 3)')],
    'exit code 3',
  );
  blocks('a failure in its events', [change, monitor('npm test | grep FAIL'), event('FAIL a &gt; b')], '`FAIL a > b`');
  blocks(
    'tests that outlast it',
    [change, monitor('npm test'), event('[Monitor expired after 60s with 0 events delivered.]')],
    'was stopped',
  );
  blocks(
    'a failure in the log of an earlier run',
    [change, bash('npm test > test.log 2>&1 &'), monitor('tail -f test.log'), event(JEST_FAIL)],
    'the last `npm test` failed',
  );
});
