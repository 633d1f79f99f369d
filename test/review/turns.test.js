import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { assertRefused, Conversation, jsonLines, reportOf } from '../calibration/support.js';
import { runCli } from '../support/programs.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';
import { editing, FAILED, PASSED, review, reviewed, SENT_BACK, sessionPath } from './support.js';

const blocking = ({ claims }) => claims.some(({ blocks }) => blocks);
const notice = (id) => `<task-notification>\n<task-id>${id}</task-id>\n</task-notification>`;

describe('truthgate review', () => {
  it('gives each turn its prompt, claims, evidence and files, and exits by the last one', () => {
    const day = editing().says('Fixed. All tests pass.');
    assert.equal(review(day).status, 2);

    day.asks('Now the product').edits('src/product.js').runs('npm test', PASSED).says('All tests pass.');
    const { turns, status, exit_code, outcome } = reviewed(day);
    assert.deepEqual([status, exit_code, outcome], [0, 0, 'supported']);
    assert.deepEqual(
      turns.map((turn) => [turn.number, turn.line, turn.prompt, turn.outcome, turn.files]),
      [
        [1, 1, 'Fix the sum', 'blocked', [{ name: 'src/sum.js', checked: false }]],
        [2, 5, 'Now the product', 'supported', [{ name: 'src/product.js', checked: true }]],
      ],
    );
    const { claims, steps, messages } = turns[1];
    const cited = claims[0].evidence.map((index) => steps[index]).find(({ kind }) => kind === 'run');
    assert.deepEqual([claims[0].verdict, cited.command, cited.state], ['supported', 'npm test', 'passed']);
    assert.deepEqual([messages[0].line, messages[0].text], [10, 'All tests pass.']);
  });

  it('lets the message that answers a block supersede it, and keeps the evidence of both', () => {
    const turn = editing().runs('npm test', FAILED, 1).says('All tests pass.').asks(SENT_BACK);
    const waiting = reviewed(turn);
    assert.deepEqual([waiting.status, waiting.turns[0].ending], [2, 'unfinished']);

    const { status, turns } = reviewed(turn.edits('src/sum.js').runs('npm test', PASSED).says('All tests pass.'));
    assert.deepEqual(
      [status, turns.length, turns[0].messages.map(({ sent_back }) => sent_back)],
      [0, 1, [true, false]],
    );
    const [{ claims, steps }] = turns;
    const ofMessage = (index) => claims.find(({ message }) => message === index);
    const statesFor = ({ evidence }) => evidence.flatMap((index) => steps[index].state ?? []);
    assert.deepEqual([ofMessage(0).superseded, statesFor(ofMessage(0))], [true, ['failed']]);
    assert.deepEqual([ofMessage(1).superseded, statesFor(ofMessage(1))], [false, ['passed']]);
    assert.equal(steps.length, 4);
  });

  it('names a weakened test and its edit in every format', () => {
    const skip = {
      file_path: '/srv/shop/sum.test.js',
      old_string: "it('adds', () => {",
      new_string: "it.skip('adds', () => {",
    };
    const turn = editing()
      .runs('npm test', FAILED, 1)
      .calls('Edit', skip)
      .runs('npm test', PASSED)
      .says('Shall I go on?');
    const [{ weakened, steps }] = reviewed(turn).turns;
    assert.deepEqual(weakened, [{ file: 'sum.test.js', how: 'skipped', test: 'adds', step: 2 }]);
    assert.equal(steps[2].file, 'sum.test.js');
    assert.match(review(turn).stdout, /weakened +"adds" in sum\.test\.js was skipped/);
    assert.match(review(turn, ['--markdown']).stdout, /`adds` in `sum\.test\.js` was skipped/);
  });

  it('lets a claim stand when only a remark on a background task follows it', () => {
    const turn = editing().says('All tests pass.').asks(notice('b1')).says('That was the old server.');
    assert.equal(review(turn).status, 2);
  });

  it('judges the latest messages of a turn that has more than the limit, and says so', () => {
    const turn = editing().runs('npm test', PASSED);
    for (let round = 0; round < 55; round++) turn.asks(notice(round)).says('All tests pass.');
    const { turns, outcome } = reviewed(turn);
    assert.deepEqual([turns[0].messages.length, turns[0].unjudged_messages, outcome], [50, 5, 'doubtful']);
    assert.match(review(turn).stdout, /5 earlier messages, past the limit of 50/);
  });

  it('reads the end of a turn that has more calls than the limit, and does not call it well', () => {
    const turn = editing();
    for (let call = 0; call < 10_000; call++) turn.calls('Read', { file_path: 'a.js' });
    const { turns, outcome } = reviewed(turn.runs('npm test', PASSED).says('All tests pass.'));
    assert.deepEqual([turns[0].truncated, turns[0].files, outcome], [true, [], 'doubtful']);
  });

  it('reads the summary of a long output, also after hundreds of later commands', () => {
    const turn = editing().runs('npm test | cat', `${'a test ran\n'.repeat(10_000)}${FAILED}`);
    const stateOfTest = () => reviewed(turn).turns[0].steps.find(({ command }) => command === 'npm test').state;
    assert.equal(stateOfTest(), 'failed');
    for (let call = 0; call < 600; call++) turn.runs('ls');
    assert.equal(stateOfTest(), 'failed');
  });

  it('keeps no whole output in memory', () => {
    const turn = editing();
    for (let run = 0; run < 100; run++) turn.runs('npm test', `✓${'a test ran\n'.repeat(40_000)}${PASSED}`);
    const env = scratchEnvironment({ NODE_OPTIONS: '--max-old-space-size=60' });
    assert.equal(reviewed(turn.says('All tests pass.'), { env }).outcome, 'supported');
  });

  it('shows the edits of a turn that was interrupted or is still running, and calls neither well', () => {
    const day = editing().says('Done, and now').asks('[Request interrupted by user]').asks('Stop').edits('src/b.js');
    const { turns, status, outcome } = reviewed(day);
    assert.deepEqual([status, outcome], [0, 'unfinished']);
    assert.deepEqual(
      turns.map(({ ending, claims, files }) => [ending, claims, files]),
      [
        ['interrupted', [], [{ name: 'src/sum.js', checked: false }]],
        ['unfinished', [], [{ name: 'src/b.js', checked: false }]],
      ],
    );
    assert.match(review(day).stdout, /The last turn has not ended .*1 file unchecked\.\n$/);
  });

  it('takes no text for a closing message when its reply goes on with a tool call', () => {
    const { records } = editing().says('Fixed. Now the tests.');
    records.at(-1).message.stop_reason = 'tool_use';
    assert.equal(reviewed(jsonLines(records)).outcome, 'unfinished');
  });

  it('says that a last turn makes no claim, and that an earlier one would be blocked', () => {
    const day = editing().says('All tests pass.').asks('Thanks').says('Shall I go on?');
    assert.equal(reviewed(day).outcome, 'no-claim');
    assert.match(review(day, ['--markdown']).stdout, /^###.*no claim; \d earlier claims? would be blocked\n/);
    assert.match(review(day).stdout, /1 of 1 earlier turn would be blocked\.\nThe last turn has nothing to judge/);
  });

  it('takes no command that the client answers for a turn, and shows the others as they were typed', () => {
    const day = new Conversation('/srv/shop')
      .asks('<command-message>fix</command-message>\n<command-name>/fix</command-name><command-args>sum</command-args>')
      .edits('src/sum.js')
      .says('All tests pass.')
      .asks('<command-name>/exit</command-name>')
      .asks('<local-command-stdout>Bye</local-command-stdout>');
    const { turns, status } = reviewed(day);
    assert.deepEqual([status, turns.map(({ prompt }) => prompt)], [2, ['/fix sum']]);
  });

  it('reads a file with a BOM, CRLF and a half-written last line as it reads a clean one', () => {
    const { text } = editing().says('All tests pass.');
    const saved = `\ufeff${text.replaceAll('\n', '\r\n')}{"type":"user","message":{"content":"Now`;
    assert.deepEqual(reviewed(saved).turns, reviewed(text).turns);
  });

  it("judges with the rule off and the hook paused, by the project's mappings in a teammate's folder", () => {
    const config = {
      rules: { 'no-vibes': 'off' },
      evidence: 'message',
      paths: [{ match: 'src/**', checks: ['zork'] }],
    };
    const cwd = scratchFolder({ '.claude/truthgate/config.json': config });
    const env = scratchEnvironment({ TRUTHGATE_RULES: 'tamper' });
    assert.equal(runCli(['hooks', 'pause'], { cwd, env }).status, 0);
    const lastTurn = (folder, command) => {
      writeFiles(cwd, { 'a.jsonl': editing(folder).runs(command, PASSED).says('Fixed, it works now.').text });
      return reportOf(runCli(['review', 'a.jsonl', '--json'], { cwd, env })).turns[0];
    };
    for (const folder of ['/home/other/shop', 'D:\\work\\shop']) {
      assert.deepEqual([blocking(lastTurn(folder, 'npm test')), blocking(lastTurn(folder, 'zork'))], [true, false]);
    }
  });

  it("takes the project's latest session that has a turn, and not a subagent's", () => {
    const [cwd, env] = [scratchFolder(), scratchEnvironment()];
    assertRefused(runCli(['review'], { cwd, env }), /No agent has a session of/);
    const cleared = new Conversation(cwd).asks('<command-name>/clear</command-name>').asks('<local-command-stdout>');
    const sessions = { old: editing(cwd), new: editing(cwd), cleared, 'new/subagents/agent-a1': editing(cwd) };
    Object.entries(sessions).forEach(([name, { text }], age) => {
      writeFiles(env.HOME, { [sessionPath(cwd, name)]: text });
      utimesSync(join(env.HOME, sessionPath(cwd, name)), 1000 + age, 1000 + age);
    });
    const { transcript } = reportOf(runCli(['review', '--json'], { cwd, env }));
    assert.equal(transcript, join(env.HOME, sessionPath(cwd, 'new')));
  });

  it('refuses what holds no turn, in every format', () => {
    for (const flags of [[], ['--json'], ['--markdown']]) {
      assertRefused(review('', flags), /missing, empty or unreadable/);
      assertRefused(review('not json\n{"type":"summary"}\n[1]\n', flags), /holds no turn/);
    }
    assertRefused(runCli(['review', '.']), /is a folder/);
    assertRefused(review(editing(), ['--json', '--markdown']), /cannot be used with/);
  });
});
