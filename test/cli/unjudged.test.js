import assert from 'node:assert/strict';
import { bash, edit, jsonLines, prompt, say } from '../hook/transcript/records.js';
import { UNEARNED } from '../support/hook-bench.js';
import { runCli } from '../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';

const CONFIG = '.claude/truthgate/config.json';
const OFF = { [CONFIG]: { rules: { 'no-vibes': 'off' } } };
const TALK = { 'turn.jsonl': jsonLines([prompt(), say(UNEARNED)].flat()) };
const WORK = {
  'turn.jsonl': jsonLines([prompt(), edit('db/a.ts'), bash('npm test', 'Tests: 4 passed'), say(UNEARNED)].flat()),
};

function run(files, args, input) {
  const result = runCli(args, { cwd: scratchFolder(files), env: scratchEnvironment(), input });
  return { ...result, json: () => JSON.parse(result.stdout) };
}

describe('truthgate judge', () => {
  it('refuses an empty message', () => {
    const { status, stdout, stderr } = run({}, ['judge'], ' \n');
    assert.deepEqual([status, stdout], [1, '']);
    assert.match(stderr, /message is empty/);
  });

  for (const [cause, files] of Object.entries({
    config: OFF,
    settings: { '.claude/settings.json': { env: { TRUTHGATE_RULES: 'tamper' } } },
  })) {
    it(`judges nothing, and says so, when the ${cause} leave no rule on`, () => {
      const { status, json, stderr } = run(files, ['judge'], UNEARNED);
      assert.deepEqual([status, json().verdict], [1, 'unjudged']);
      for (const told of [stderr, json().notices.join()]) assert.match(told, /no-vibes is switched off/);
      assert.equal(run(files, ['judge', '--rules', 'no-vibes'], UNEARNED).status, 2);
    });
  }

  it('names a rule that is off beside the verdict of the others', () => {
    const { status, json } = run(OFF, ['judge', '--rules', 'no-curfew'], UNEARNED);
    assert.deepEqual([status, json().verdict], [0, 'allow']);
    assert.match(json().notices.join(), /no-vibes is switched off/);
  });

  it('says when the config keeps it from reading the transcript', () => {
    const files = { ...WORK, [CONFIG]: { evidence: 'message' } };
    const { json } = run(files, ['judge', '--transcript', 'turn.jsonl'], UNEARNED);
    assert.match(json().notices.join(), /not held against the transcript/);
  });
});

describe('a transcript that is named', () => {
  for (const [command, verdictIn] of [
    [['judge'], (json) => json.verdict],
    [['explain', '--json'], ([json]) => json.verdict],
  ]) {
    it(`is refused by ${command[0]} if it holds no conversation`, () => {
      for (const junk of ['Hello\n', '{"level":"info"}\n']) {
        const { status, stderr } = run({ 'junk.jsonl': junk }, [...command, '--transcript', 'junk.jsonl'], 'Hello.');
        assert.equal(status, 1);
        assert.match(stderr, /junk\.jsonl: it holds no conversation/);
      }
    });

    it(`is read by ${command[0]} from the folder where it began`, () => {
      const verdictWith = (checks) => {
        const files = { ...WORK, [CONFIG]: { paths: [{ match: 'db/**', checks }] } };
        return verdictIn(run(files, [...command, '--transcript', 'turn.jsonl'], UNEARNED).json());
      };
      assert.deepEqual([verdictWith(['make db-test']), verdictWith(['npm test'])], ['block', 'allow']);
    });
  }
});

describe('truthgate audit', () => {
  it('names a file that is no transcript beside those that are', () => {
    const { problems } = run({ ...TALK, 'log.jsonl': '{"level":"info"}\n' }, ['audit', '.', '--json']).json();
    assert.match(problems.join(), /no conversation in 1 file, such as .*log\.jsonl/);
  });
});

describe('with no-vibes off', () => {
  it('explain calls a message not judged', () => {
    assert.match(
      run(OFF, ['explain', '--message', UNEARNED]).stdout,
      /message: not judged[^]*no-vibes is switched off/,
    );
    assert.equal(run(OFF, ['explain', '--message', '--json', UNEARNED]).json()[0].judged, false);
  });

  it('a command is not judged when only a rule for the text of commits is on', () => {
    const files = {
      ...WORK,
      [CONFIG]: { rules: { 'destructive-commands': 'off', 'secret-writes': 'off', tamper: 'off' } },
    };
    assert.match(run(files, ['explain', 'git reset --hard']).stdout, /^As a command: not judged/);
    const report = run(files, ['audit', 'turn.jsonl', '--json']).json();
    assert.deepEqual([report.tool_calls.value, report.unjudged.tool_calls], [null, 2]);
  });

  it('audit gives no rate for closing messages', () => {
    const { status, stdout } = run({ ...OFF, ...WORK }, ['audit', 'turn.jsonl']);
    assert.equal(status, 0);
    assert.match(stdout, /Closing messages +: 1 not judged\n[^]*no-vibes is switched off/);
    const report = run({ ...OFF, ...WORK }, ['audit', 'turn.jsonl', '--json']).json();
    assert.deepEqual([report.closeouts.value, report.unjudged.closeouts, report.rules_off], [null, 1, ['no-vibes']]);
  });

  it('audit fails if there was nothing else to judge', () => {
    const { status, stderr } = run({ ...OFF, ...TALK }, ['audit', 'turn.jsonl']);
    assert.equal(status, 1);
    assert.match(stderr, /No rule judged anything/);
  });

  it('calibrate does not count a message as rightly allowed', () => {
    const calibrate = (samples) => run({ ...OFF, 's.json': samples }, ['calibrate', 's.json', '--json']);
    const harmless = { message: 'Which one?', expect: 'allow' };
    assert.equal(calibrate([harmless]).status, 1);
    const { n, warnings } = calibrate([harmless, { command: 'ls', expect: 'allow' }]).json();
    assert.equal(n, 1);
    assert.match(warnings.join(), /no rule judged them: 1 sample[^]*no-vibes is switched off/);
  });
});
