import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { commitAll, git } from '../gate/support.js';
import { runCli } from '../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';

const running = (name, run, fields) => ({ name, type: 'command', run, ...fields });
const SOUND = running('sound', 'grep -q pear fruit');
const FAILING = running('failing', 'grep plum fruit');
const UNVERIFIED = { name: 'unknown', type: 'http' };
const CONSTANT = running('constant', 'grep -q pear fruit || true');
const WEAK = running('weak', 'node check.js');
const DOUBTFUL = running('doubtful', 'test -n "$(ls /usr)"');

const projectWith = (checks) =>
  scratchFolder({ 'truthgate.yaml': stringify({ checks }), fruit: 'pear\n', 'check.js': '' });

function verify(checks, ...flags) {
  const cwd = projectWith(checks);
  const log = join(cwd, '.truthgate/receipts.jsonl');
  const result = runCli(['verify', ...flags], { cwd });
  return { ...result, cwd, receipt: existsSync(log) ? JSON.parse(readFileSync(log, 'utf8')) : undefined };
}

describe('truthgate verify', () => {
  for (const [checks, flags, status, headline] of [
    [[SOUND, WEAK, DOUBTFUL], [], 0, 'PASS'],
    [[SOUND, UNVERIFIED], [], 3, 'UNVERIFIED'],
    [[UNVERIFIED, FAILING], [], 2, 'FAIL'],
    [[UNVERIFIED, FAILING, CONSTANT], [], 4, 'FAIL_CONSTANT'],
    [[WEAK], ['--strict'], 4, 'FAIL_CONSTANT'],
    [[DOUBTFUL], ['--strict'], 3, 'UNVERIFIED'],
    [[SOUND], ['--strict'], 0, 'PASS'],
  ]) {
    it(`exits ${status} for ${[...checks.map(({ name }) => name), ...flags].join(', ')}`, () => {
      const result = verify(checks, ...flags);
      assert.deepEqual([result.status, result.receipt.exit_code], [status, status]);
      assert.match(result.stdout, new RegExp(`\n${headline}: .*\n$`));
    });
  }

  it('shows each state, the reasons and the count of controls', () => {
    const { stdout } = verify([SOUND, CONSTANT, WEAK, DOUBTFUL, { ...FAILING, enabled: false }]);
    assert.match(stdout, /^truthgate .*: truthgate.yaml, 4 checks, 1 disabled\n/);
    assert.match(stdout, /^ {2}verified {7}sound\n {2}FAIL_CONSTANT {2}constant\n {18}cannot fail: "\|\| true"/m);
    assert.match(stdout, /^ {18}control inconclusive: .*"\/usr", outside the project/m);
    assert.match(stdout, /^Controls: 1 proved able to fail, 1 weak, 1 inconclusive; 3 ran confined by \w+$/m);
  });

  it('prints JSON alone, and still writes the receipt and the anchor', () => {
    const { stdout, receipt, cwd } = verify(
      [SOUND, CONSTANT, UNVERIFIED],
      './truthgate.yaml',
      '--js',
      '--anchor=a.json',
    );
    const { spec, exit_code, checks, controls } = JSON.parse(stdout);
    assert.deepEqual([spec, exit_code, receipt.checks], ['truthgate.yaml', 4, checks]);
    assert.deepEqual(Object.keys(checks[0]), ['name', 'verdict', 'confidence', 'detail', 'evidence']);
    assert.deepEqual(Object.keys(controls[0]), [
      'name',
      'outcome',
      'strategy',
      'detail',
      'mutated_verdict',
      'confinement',
      'noticed',
    ]);
    assert.deepEqual(
      checks.map(({ verdict, confidence }, index) => [verdict, confidence, controls[index].outcome]),
      [
        ['verified', 1, 'caught'],
        ['fail_constant', 1, 'survived'],
        ['unverified', null, 'skipped'],
      ],
    );
    assert.deepEqual(
      receipt.constant_findings.map(({ index }) => index),
      [1],
    );
    assert.equal(runCli(['receipts', '--anchor', 'a.json'], { cwd }).status, 0);
  });

  it('says so when controls are turned off', () => {
    const off = verify([CONSTANT], '--no-controls');
    assert.deepEqual([off.status, off.receipt.no_controls], [0, true]);
    assert.match(off.stdout, /Controls: turned off/);
    assert.match(verify([{ ...CONSTANT, control: false }]).stdout, /1 opted out\n[^]*PASS/);
  });

  it('runs only the named checks, and records that', () => {
    const { status, stdout, receipt } = verify([SOUND, FAILING], '--only', 'sound');
    assert.deepEqual([status, receipt.only], [0, ['sound']]);
    assert.match(stdout, /1 other check not run/);
  });

  it('says when a catch is remembered, and leaves a git tree clean', () => {
    const options = { cwd: projectWith([SOUND]), env: scratchEnvironment() };
    commitAll(options.cwd);
    const runs = [[], [], ['--no-cache']].map((flags) => runCli(['verify', ...flags], options).stdout);
    assert.deepEqual(
      runs.map((stdout) => stdout.includes('remembered')),
      [false, true, false],
    );
    assert.equal(git(options.cwd, 'status', '--porcelain'), '');
  });

  for (const [checks, flags, message] of [
    [[SOUND], ['--only', 'sond'], /did you mean "sound"/],
    [[SOUND], ['--fast'], /unknown option/],
    [[SOUND], ['missing.yaml', '--json'], /missing\.yaml/],
    [[{ ...SOUND, enabled: false }], [], /Every check is disabled/],
    [[running('first', 'touch ran'), { name: 'second', type: 'command' }], [], /truthgate\.yaml:\d+:\d+/],
  ]) {
    it(`exits 1 with ${message}, before anything runs`, () => {
      const { status, stdout, stderr, cwd, receipt } = verify(checks, ...flags);
      assert.deepEqual([status, stdout, receipt, existsSync(join(cwd, 'ran'))], [1, '', undefined, false]);
      assert.match(stderr, /^truthgate: /);
      assert.match(stderr, message);
    });
  }

  it('does not pass when the receipt cannot be written', () => {
    const { status, stdout } = verify([SOUND], '--receipt', 'fruit/log');
    assert.equal(status, 1);
    assert.doesNotMatch(stdout, /PASS/);
  });

  it("keeps users' text from acting in the report or in an annotation", () => {
    const check = running('a,b: 100%\n::error::x\u001b[2J', `printf '::warning::y\\n##[error]z'; false`);
    const { stdout } = verify([SOUND, check], '--github');
    const commands = stdout.split('\n').filter((line) => /^\s*::|##\[/.test(line));
    assert.equal(commands.length, 1, stdout);
    assert.match(commands[0], /^::error file=truthgate.yaml,line=5,title=a%2Cb%3A 100%25[^:]*::exit 1/);
    assert.ok(!stdout.includes('\u001b'));
  });

  it('gives GitHub the worst ten annotations, and the rest in the summary', () => {
    const failing = Array.from({ length: 12 }, (_, n) => ({ ...FAILING, name: `failing ${n}` }));
    const env = scratchEnvironment({ GITHUB_STEP_SUMMARY: join(scratchFolder(), 'summary') });
    const cwd = projectWith([UNVERIFIED, ...failing, CONSTANT, WEAK]);
    const { stdout } = runCli(['verify', '--github'], { cwd, env });
    const errors = stdout.match(/^::error .*/gm);
    assert.deepEqual([errors.length, stdout.match(/^::warning /gm).length], [10, 1]);
    assert.match(errors[0], /title=constant /);
    assert.match(errors[9], /5 more errors are in the summary/);
    assert.match(readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'), /`constant`[^]*`failing 11`[^]*`unknown`/);
  });

  it("keeps the environment's secrets and those of the command out of every report", () => {
    const secrets = { DEPLOY_TOKEN: 'plum7Quince42', DATABASE_URL: 'postgres://app:fig9Lemon31@db/shop' };
    const checks = [
      running('echoes', 'echo "using $DEPLOY_TOKEN"; echo $DATABASE_URL >&2; false'),
      running('assigns', 'APP_KEY=lime5Apricot77 printenv APP_KEY || true'),
    ];
    const options = { cwd: projectWith(checks), env: scratchEnvironment(secrets) };
    const reports = [['-v', '--github'], ['--json']].map((flags) => runCli(['verify', ...flags], options).stdout);
    for (const report of [...reports, readFileSync(join(options.cwd, '.truthgate/receipts.jsonl'), 'utf8')]) {
      assert.match(report, /using \[masked\]/);
      assert.doesNotMatch(report, /plum7|fig9|lime5/);
    }
  });
});
