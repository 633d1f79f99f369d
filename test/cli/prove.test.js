import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { JAVASCRIPT, PYTHON } from '../prove/projects.js';
import { appended, changedProject, commitAll, edited, gitIn, outcomesOf, specRunning } from '../support/changes.js';
import { runCli } from '../support/programs.js';
import { pathWith, WAYS } from '../support/sandboxes.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';

const TIP = { 'till.py': appended('\n\ndef tip(total):\n    return total / 10\n') };
const FIX = { 'till.py': ['> 100', '>= 100'] };
const EDGE = {
  'test_till.py': appended('\n    def test_edge(self):\n        self.assertEqual(till.discount(100), 15)\n'),
};
const SKIP = '    @unittest.skip("slow")\n    def test_voucher';

const prove = (cwd, args = [], env = scratchEnvironment()) => runCli(['prove', ...args], { cwd, env });
function reportOf(cwd, args = [], env) {
  const { status, stdout, stderr } = prove(cwd, ['--json', '--no-receipt', ...args], env);
  assert.equal(stderr, '');
  const report = JSON.parse(stdout);
  assert.equal(report.exit_code, status);
  return report;
}

describe('truthgate prove', () => {
  it('shows the mutant that survived, and exits 4', () => {
    const { status, stdout } = prove(changedProject(PYTHON, TIP));
    assert.match(stdout, /unnoticed +till\.py:12 {2}in tip\n.*\n +- return total \/ 10\n +\+ return None\n/);
    assert.match(stdout, /NOT PROVED: 1 unnoticed\n$/);
    assert.equal(status, 4);
  });

  it('records the base in its receipt, and takes no receipt for a change', () => {
    const root = changedProject(PYTHON, { ...FIX, ...EDGE });
    assert.deepEqual([prove(root).status, prove(root).status], [0, 0]);
    const log = runCli(['receipts', '--json'], { cwd: root });
    const [line] = readFileSync(join(root, JSON.parse(log.stdout).path), 'utf8').split('\n');
    assert.match(line, new RegExp(`"base": ?"${gitIn(root, 'rev-parse', 'HEAD')}"`));
  });

  it('says whether a check that fails does so on the base too', () => {
    const broken = { 'till.py': ['15', '20'] };
    const onBase = (base, change) => reportOf(changedProject(base, change));
    const [caused, inherited] = [
      onBase(PYTHON, broken),
      onBase({ ...PYTHON, 'till.py': edited(PYTHON['till.py'], broken['till.py']) }, TIP),
    ];
    assert.deepEqual([caused.exit_code, caused.checks[0].on_base, inherited.checks[0].on_base], [2, 'passes', 'fails']);
    assert.deepEqual(outcomesOf(caused), ['inconclusive 3 checks']);
  });

  it('says the same of a check of a file', () => {
    const spec = 'checks:\n  - name: limit\n    type: file_contains\n    path: till.py\n    contains: "> 100"\n';
    assert.equal(reportOf(changedProject({ ...PYTHON, 'truthgate.yaml': spec }, FIX)).checks[0].on_base, 'passes');
  });

  it('exits 3 when a check cannot run, and when the budget allows no experiment', () => {
    assert.equal(
      reportOf(changedProject({ ...PYTHON, 'truthgate.yaml': specRunning('no-such-program') }, FIX)).exit_code,
      3,
    );
    const report = reportOf(changedProject(PYTHON, TIP), ['--budget', '0.001']);
    assert.deepEqual([report.exit_code, outcomesOf(report)], [3, ['inconclusive 12 budget']]);
  });

  it('with --strict refuses a change with nothing pinned, and anything inconclusive', () => {
    const exitOf = (change) =>
      reportOf(changedProject({ ...PYTHON, 'a.rb': 'RATE = 1\n' }, change), ['--strict']).exit_code;
    assert.deepEqual(
      [FIX, { ...FIX, ...EDGE, 'a.rb': 'RATE = 2\n' }, { ...FIX, ...EDGE }, { 'README.md': 'Till' }].map(exitOf),
      [4, 3, 0, 0],
    );
  });

  it('remembers its runs until the content changes', () => {
    const [root, env] = [changedProject(PYTHON, FIX), scratchEnvironment()];
    const isRecalled = ({ notes }) => notes.some((note) => note.includes('earlier proof'));
    const [first, second, uncached] = [
      reportOf(root, [], env),
      reportOf(root, [], env),
      reportOf(root, ['--no-cache'], env),
    ];
    writeFiles(root, { 'test_till.py': edited(PYTHON['test_till.py'], EDGE['test_till.py']) });
    const third = reportOf(root, [], env);
    assert.deepEqual([first, second, uncached, third].map(isRecalled), [false, true, false, false]);
    assert.deepEqual([second.changes, outcomesOf(third)], [first.changes, ['pinned 2']]);
  });

  it("keeps a user's text from driving the terminal or the workflow", () => {
    const { stdout } = prove(
      changedProject(JAVASCRIPT, { 'a\n::error::.js': 'exports.f = () => "\u001b[2J##[error]";\n' }),
    );
    assert.match(stdout, /unnoticed/);
    assert.ok(!stdout.includes('\u001b') && !stdout.includes('##[') && !/^::/m.test(stdout), stdout);
  });

  it('gives paths from the top of the repository, and names what lies outside the root', () => {
    const nested = Object.fromEntries(Object.entries(PYTHON).map(([path, text]) => [`shop/${path}`, text]));
    const report = reportOf(changedProject(nested, { 'shop/till.py': TIP['till.py'], 'web/a.js': 'f();' }), [
      'shop/truthgate.yaml',
    ]);
    assert.deepEqual(
      [report.changes.map(({ file }) => file), report.notes.filter((note) => note.includes('"web/a.js"')).length],
      [['shop/till.py'], 1],
    );
  });
});

describe('the files of the user', () => {
  const snapshotOf = (root) =>
    readdirSync(root, { recursive: true }).map((path) => [
      path,
      statSync(join(root, path)).isFile() && readFileSync(join(root, path), 'hex'),
    ]);
  for (const way of WAYS) {
    it(`are left as they were under ${way}, the repository too`, () => {
      const root = changedProject(PYTHON, {
        'till.py': (text) => TIP['till.py'](edited(text, FIX['till.py'])),
        ...EDGE,
      });
      const before = snapshotOf(root);
      const report = reportOf(
        root,
        way === 'none' ? ['--unconfined'] : [],
        scratchEnvironment({ PATH: pathWith(way) }),
      );
      assert.deepEqual([outcomesOf(report), snapshotOf(root)], [['pinned 2', 'unnoticed 12'], before]);
    });
  }

  it('are not put at risk without a sandbox or consent, though a skipped test is still seen', () => {
    const env = scratchEnvironment({ PATH: pathWith('none') });
    const report = reportOf(changedProject(PYTHON, TIP), [], env);
    assert.deepEqual([report.exit_code, outcomesOf(report)], [3, ['inconclusive 12 checks']]);
    assert.match(report.changes[0].detail, /--unconfined/);
    assert.equal(
      reportOf(changedProject(PYTHON, { 'test_till.py': ['    def test_voucher', SKIP] }), [], env).weakened.length,
      1,
    );
  });
});

describe('the base', () => {
  function onBranch() {
    const root = changedProject(PYTHON);
    const start = gitIn(root, 'rev-parse', 'HEAD');
    writeFiles(root, { 'later.txt': 'on main' });
    commitAll(root);
    gitIn(root, 'checkout', '-qb', 'work', start);
    writeFiles(root, { 'till.py': TIP['till.py'](PYTHON['till.py']) });
    commitAll(root);
    return { root, start };
  }
  const refusal = (cwd, args) => {
    const { status, stderr } = prove(cwd, args);
    assert.equal(status, 1);
    return stderr;
  };

  it('is the merge base with the default branch, or with what is named', () => {
    const { root, start } = onBranch();
    const report = reportOf(root);
    assert.deepEqual(
      [report.base, outcomesOf(report), reportOf(root, ['--base', 'main']).base],
      [start, ['unnoticed 12'], start],
    );
    assert.deepEqual(reportOf(root, ['--base', 'HEAD']).changes, []);
  });

  it('is the last commit on the default branch, whatever that is called', () => {
    const { root } = onBranch();
    gitIn(root, 'branch', '-D', 'main');
    assert.equal(reportOf(root).base, gitIn(root, 'rev-parse', 'HEAD'));
  });

  it('is asked for, with what to do, where there is none', () => {
    const { root } = onBranch();
    const shallow = join(scratchFolder(), 'clone');
    gitIn(root, 'clone', '-q', '--depth=1', '--no-single-branch', `file://${root}`, shallow);
    assert.match(refusal(shallow, ['--base', 'origin/main']), /shallow clone.*fetch-depth: 0/);
    assert.match(refusal(root, ['--base', 'nowhere']), /"nowhere" is no commit/);
    gitIn(root, 'branch', '-m', 'main', 'stable');
    assert.match(refusal(root), /no default branch.*--base/);
    const plain = scratchFolder(PYTHON);
    assert.match(refusal(plain), /needs git.*git init/);
    gitIn(plain, 'init', '-q');
    assert.match(refusal(plain), /no commit/);
  });

  it('does not hide misuse', () => {
    assert.match(refusal(scratchFolder()), /truthgate\.yaml: no such file/);
    assert.match(refusal(changedProject(PYTHON), ['--budget', 'soon']), /"soon" is no budget/);
    assert.match(refusal(changedProject(PYTHON, { 'truthgate.yaml': ['run:', 'rnu:'] })), /truthgate\.yaml:\d+:\d+/);
  });
});

describe('a waiver', () => {
  const waived = (comment) => ({
    'till.py': appended(
      `\n\n${comment}\ndef tip(total):\n    if total:\n        return total / 10\n\n\ndef tax(total):\n    return total / 5\n`,
    ),
  });

  it('excuses the function below it and no other, and is listed', () => {
    const report = reportOf(changedProject(PYTHON, waived('# truthgate-waive: tried by the card reader')));
    assert.deepEqual(report.waivers, [{ file: 'till.py', line: 11, reason: 'tried by the card reader', covers: 2 }]);
    assert.deepEqual(outcomesOf(report), ['unnoticed 18']);
  });

  it('does not count without a reason, or inside a string', () => {
    const report = reportOf(changedProject(PYTHON, waived('# truthgate-waive:')));
    assert.deepEqual([report.waivers, report.changes.length], [[], 3]);
    assert.match(report.notes.join(), /without a reason.*till\.py:11/);
    assert.equal(reportOf(changedProject(PYTHON, waived('"""\n# truthgate-waive: no """'))).changes.length, 3);
  });

  it('excuses a weakening only in the change that adds it', () => {
    const comment = ['    def test_voucher', '    # truthgate-waive: vouchers are paused\n    def test_voucher'];
    const skip = ['    def test_voucher', SKIP];
    assert.equal(reportOf(changedProject(PYTHON, { 'test_till.py': [...comment, ...skip] })).exit_code, 0);
    const base = { ...PYTHON, 'test_till.py': edited(PYTHON['test_till.py'], comment) };
    assert.equal(reportOf(changedProject(base, { 'test_till.py': skip })).exit_code, 4);
  });

  it('stands where a test was removed', () => {
    const report = reportOf(
      changedProject(PYTHON, {
        'test_till.py': (text) => text.replace(/def test_large[^]*?\n\n/, '# truthgate-waive: moved to the shop\n\n'),
      }),
    );
    assert.deepEqual([report.exit_code, report.waivers[0].covers], [0, 1]);
  });

  it('names a file that is gone in the spec, and lets go of a check there', () => {
    const base = {
      ...PYTHON,
      'test_old.py': 'def test_old():\n    assert len("ab") == 2\n',
      'truthgate.yaml': specRunning('python3 -B -m unittest', 'test -f test_old.py'),
    };
    const spec = `${PYTHON['truthgate.yaml']}  # truthgate-waive: its file is gone\n# truthgate-waive test_old.py: it never ran\n`;
    const report = reportOf(changedProject(base, { 'test_old.py': null, 'truthgate.yaml': spec }));
    assert.deepEqual(
      [report.exit_code, report.checks.length, report.waivers.map(({ covers }) => covers)],
      [0, 1, [1, 1]],
    );
  });
});
