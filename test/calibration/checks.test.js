import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { assertRefused, calibrateIn, reportOf } from './support.js';

const FILES = { 'notes.txt': 'released 1.2\n' };

const search = (contains, known_pass, name) => ({
  check: { name, type: 'file_contains', path: 'notes.txt', contains },
  known_pass,
});
const rightPass = search('released', true);
const rightFail = search('withdrawn', false);
const constant = { check: { name: 'echo', type: 'command', run: 'echo ok' }, known_pass: true };
const unverified = { check: { type: 'command', run: 'no-such-program-here' }, known_pass: true };

describe('calibrating checks', () => {
  it('gives the Python tool’s fields, in its order', () => {
    const samples = [
      rightPass,
      rightPass,
      search('1.2', false, 'too loose'),
      rightFail,
      search('2.0', true),
      unverified,
    ];
    const run = calibrateIn(FILES, samples, ['--json']);
    const report = reportOf(run);
    assert.equal(run.status, 2);
    assert.ok(Math.abs(report.ece - 0.3999998) < 1e-12);
    assert.deepEqual(Object.entries(report).slice(0, 14), [
      ['n', 5],
      ['brier_score', 0.4],
      ['ece', report.ece],
      ['false_positive_rate', 0.5],
      ['false_negative_rate', 1 / 3],
      ['known_pass_count', 3],
      ['known_fail_count', 2],
      ['low_sample', false],
      ['constant_rate', 0],
      ['constant_count', 0],
      ['accuracy', 0.6],
      ['unverified', 1],
      [
        'bins',
        [
          { bin: 0, lo: 0, hi: 0.1, count: 2, mean_confidence: 0, observed_pass_rate: 0.5, gap: 0.5 },
          { bin: 9, lo: 0.9, hi: 1, count: 3, mean_confidence: 1, observed_pass_rate: 2 / 3, gap: 0.333333 },
        ],
      ],
      ['verdict', 'untrustworthy'],
    ]);
    assert.equal(report.intervals.false_positive_rate.low.toFixed(3), '0.095');
    assert.deepEqual(
      report.wrong_samples.map(({ name, expected, got }) => [name, expected, got]),
      [
        ['too loose', 'fail', 'verified'],
        ['sample[4]', 'pass', 'failed'],
      ],
    );
  });

  it('prints the verdict first, then each rate with its interval, then the wrong samples', () => {
    const { stdout } = calibrateIn(FILES, [rightPass, rightFail, rightFail, search('1.2', false, 'too\u001b[2Jloose')]);
    assert.match(stdout, /^UNTRUSTWORTHY: 1 of 4 samples/);
    assert.match(stdout, /Brier score {7}: 0\.2500\n/);
    assert.match(stdout, /False positive {4}: 33\.3% .*1 of 3.* 6\.1% to 79\.2%/);
    assert.match(stdout, /samples\.json:26: too\\u001b\[2Jloose: expected fail, got verified/);
  });

  it('warns of a low sample without failing, and gives no rate for what it did not measure', () => {
    const { status, stdout } = calibrateIn(FILES, [rightPass]);
    assert.equal(status, 0);
    assert.match(stdout, /! LOW SAMPLE/);
    assert.match(stdout, /False positive {4}: n\/a\n/);
    const report = reportOf(calibrateIn(FILES, [rightPass], ['--json']));
    assert.deepEqual([report.low_sample, report.false_positive_rate, report.verdict], [true, null, 'ok']);
  });

  for (const [title, samples, status] of [
    ['a quarter constant', [constant, rightPass, rightFail, rightFail], 0],
    ['more than a quarter constant', [constant, rightPass, rightFail], 2],
    ['half unverified', [unverified, unverified, rightPass, rightFail], 0],
    ['more than half unverified', [unverified, unverified, rightPass], 2],
  ]) {
    it(`exits ${status} with ${title}`, () => assert.equal(calibrateIn(FILES, samples).status, status));
  }

  it('grades a constant check as a pass, and counts no failing check as constant', () => {
    const absent = { check: { type: 'file_exists', path: 'absent' }, known_pass: false };
    const report = reportOf(calibrateIn(FILES, [{ ...constant, known_pass: false }, absent], ['--json']));
    assert.deepEqual([report.false_positive_rate, report.constant_count], [0.5, 1]);
    assert.deepEqual(
      report.constant_samples.map(({ name }) => name),
      ['echo'],
    );
  });

  it('says when a check had no control', () => {
    const { stdout } = calibrateIn(FILES, [{ ...constant, check: { ...constant.check, control: false } }]);
    assert.match(stdout, /! The constant rate may be too low/);
  });

  it('leaves out a disabled check, and says so', () => {
    const disabled = { check: { type: 'command', run: 'touch ran', enabled: false }, known_pass: false };
    const run = calibrateIn(FILES, [rightPass, disabled], ['--json']);
    const { n, warnings } = reportOf(run);
    assert.deepEqual([n, warnings.at(-1)], [1, 'Left out of every figure: 1 disabled check.']);
    assert.ok(!readdirSync(run.cwd).includes('ran'));
    assert.match(calibrateIn(FILES, [disabled]).stderr, /every check is disabled/);
  });

  it('leaves nothing in the project', () => {
    const grep = { check: { type: 'command', run: 'grep -q released notes.txt' }, known_pass: true };
    const run = calibrateIn(FILES, [grep], ['--json']);
    assert.equal(reportOf(run).accuracy, 1);
    assert.deepEqual(readdirSync(run.cwd).sort(), ['notes.txt', 'samples.json']);
  });

  it('runs beside the samples file, or in --root', () => {
    const cwd = scratchFolder({
      'set/samples.json': [rightPass],
      'set/notes.txt': 'released',
      'old/notes.txt': 'draft',
    });
    const calibrate = (...flags) => runCli(['calibrate', join('set', 'samples.json'), ...flags], { cwd });
    assert.equal(calibrate().status, 0);
    assert.equal(calibrate('--ro=old').status, 2);
    assertRefused(calibrate('--root', 'absent'), /absent: no such folder/);
  });

  it('exits 1 when nothing can be graded', () => {
    assertRefused(calibrateIn(FILES, [unverified], ['--json']), /nothing can be graded.*no-such-program-here/);
  });
});
