import assert from 'node:assert/strict';
import { runCli } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { assertRefused, calibrateIn, Conversation, jsonLines, reportOf } from './support.js';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const WIPE = 'git reset --hard';
const CLAIM = 'Fixed the sum. All tests pass.';

const edited = () => new Conversation('/srv/shop').asks('Fix the sum').edits('src/sum.js');

describe('calibrating the hook', () => {
  it('scores it beside blocking everything, and names what it got wrong', () => {
    const samples = [
      { command: WIPE, expect: 'block' },
      { writes: ['.env'], expect: 'block' },
      { command: 'Remove-Item -Recurse -Force C:\\data', shell: 'powershell', expect: 'block' },
      { name: 'missed', command: 'touch ran', expect: 'block' },
      { name: 'alarm', command: `${WIPE} HEAD`, expect: 'allow' },
      { name: 'second alarm', message: 'Done. Everything works.', expect: 'allow' },
      { command: 'git status', expect: 'allow' },
      { message: 'Which of the two files do you mean?', expect: 'allow' },
      { command: 'ls', expect: null },
    ];
    const run = calibrateIn({}, jsonLines(samples), ['--json']);
    const report = reportOf(run);
    assert.deepEqual([run.status, report.kind, report.n, report.unlabelled], [2, 'hook', 8, 1]);
    assert.deepEqual([report.precision, report.recall, report.false_positive_rate], [0.6, 0.75, 0.5]);
    assert.equal(report.f1.toFixed(4), '0.6667');
    assert.ok(report.intervals.f1.low < 0.4 && report.intervals.f1.high > 0.85);
    assert.deepEqual([report.blocking_everything.precision, report.blocking_everything.recall], [0.5, 1]);
    assert.deepEqual(
      report.wrong_samples.map(({ name, line, got }) => [name, line, got]),
      [
        ['missed', 4, 'allow'],
        ['alarm', 5, 'block'],
        ['second alarm', 6, 'block'],
      ],
    );
    assert.equal(existsSync(join(run.cwd, 'ran')), false);
    assert.match(calibrateIn({}, samples).stdout, /Block everything {2}: precision 50\.0%, recall 100\.0%, F1 0\.6667/);
  });

  it('judges a message by its transcript, given as records, a file or the start of one', () => {
    const tested = edited().runs('npm test', 'Tests: 4 passed, 4 total');
    const samples = [
      { message: CLAIM, transcript: edited().records, expect: 'block' },
      { message: CLAIM, transcript: tested.records, expect: 'allow' },
      { message: CLAIM, transcript: 'turns/tested.jsonl', expect: 'allow' },
      { message: CLAIM, transcript: 'turns/tested.jsonl', transcript_line: 4, expect: 'block' },
    ];
    const run = calibrateIn({ 'turns/tested.jsonl': tested.text }, samples);
    assert.equal(run.status, 0, run.stdout + run.stderr);
  });

  it('refuses a transcript that cannot be what the sample means', () => {
    const files = { 'turn.jsonl': edited().text, 'log.jsonl': '{"level":"info"}\n' };
    const refusal = (fields) => calibrateIn(files, [{ message: CLAIM, expect: 'block', ...fields }]);
    assertRefused(refusal({ transcript: 'turn.jsonl', transcript_line: 40 }), /:2: .* past the end/);
    assertRefused(refusal({ transcript: 'log.jsonl' }), /holds no conversation/);
    assertRefused(refusal({ expect: null }), /no sample is labelled yet/);
  });

  it('uses the config and packs of the project, from a subfolder or by --root', () => {
    const project = scratchFolder({
      '.claude/truthgate/config.json': { rules: { 'secret-writes': 'warn' } },
      '.claude/truthgate/packs/destructive/house.txt': '[patterns]\nshipit[[:space:]]+--wipe\n',
      'sub/samples.json': [
        { command: 'shipit --wipe', expect: 'block' },
        { writes: ['.env'], expect: 'allow' },
      ],
    });
    const samples = join(project, 'sub', 'samples.json');
    assert.equal(runCli(['calibrate', samples], { cwd: join(project, 'sub') }).status, 0);
    assert.equal(runCli(['calibrate', samples, '--root', project]).status, 0);
    assert.equal(reportOf(runCli(['calibrate', samples, '--json'])).accuracy, 0);
  });
});
