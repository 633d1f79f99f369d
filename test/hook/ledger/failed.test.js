import { background, bash, call, edit, notification, prompt, say } from '../transcript/records.js';
import { allows, blocks, JEST_FAIL, JEST_PASS } from './support.js';

const FAILED = 'the last `npm test` failed';
const cart = () => edit('src/cart.ts');
const passing = () => bash('npm test', JEST_PASS);
const failing = () => bash('npm test', JEST_FAIL, 1);
const TYPE_ERROR = (file) => `${file}(3,7): error TS2322: Type 'string' is not assignable to type 'number'.`;

describe('a check that failed', () => {
  blocks('a failure that is left out', [cart(), failing()], FAILED);
  blocks('a failure that is denied', [cart(), failing()], FAILED, 'All tests pass.');
  blocks('and quotes the runner', [cart(), failing()], '1 failed, 2 passed, 3 total`');
  blocks('a failure behind a clean lint', [cart(), failing(), bash('npm run lint')], FAILED, 'Lint is clean.');
  blocks('a failure that only an earlier remark admitted', [cart(), failing(), say('Those fail anyway.')], FAILED);
  blocks(
    'a pass that is claimed after a fix with no new run',
    [failing(), cart(), bash('npx tsc')],
    FAILED,
    'All tests pass.',
  );
  blocks('a denial in a turn with no edit', [failing()], FAILED, 'All tests pass.');
  blocks('a second look at the errors', [cart(), failing(), bash('npm test | grep -A3 cart', 'at cart.ts:3')], FAILED);
  blocks('a failure that is owned for another check', [cart(), failing()], FAILED, 'All tests pass. Lint still fails.');
  allows('a failure that is disclosed', [cart(), failing()], 'Fixed the rounding. Two tests still fail.');
  allows(
    'tests that are said not to have run',
    [cart(), failing(), bash('npm run build')],
    'The build passes. I could not run the tests.',
  );
  allows('a failure and then a pass', [cart(), failing(), cart(), passing()], 'All tests pass.');
  allows('a flaky failure', [cart(), failing(), passing()]);
  allows('a failure from before the edits', [failing(), cart(), bash('npm run build')]);
  allows(
    'a true report on another check, in a turn with no edit',
    [failing(), bash('npx tsc')],
    'The type check passed.',
  );

  describe('after a command that failed first', () => {
    const NEVER = '`npm test` did not check the edit of `src/cart.ts`: it never ran';
    for (const [line, output, exitCode] of [
      ['cat missing.json && npm test', 'cat: missing.json: No such file or directory', 1],
      ['cat missing.json && npm test | tail', 'cat: missing.json: No such file or directory', 1],
      ['head -1 a b && npm test; echo over', "==> a <==\nhead: cannot open 'b' for reading\nover", 0],
      ['ls web && npm test', "ls: cannot access 'web': No such file or directory", 2],
      ['cd src && npm test', '(eval):cd:1: no such file or directory: src', 1],
      ['git checkout main && npm test', 'fatal: not a git repository', 128],
    ]) {
      blocks(`${line} as unchecked`, [cart(), bash(line, output, exitCode)], NEVER);
    }
    for (const line of ['grep -q x a && npm test', 'cat missing.json 2>/dev/null && npm test']) {
      blocks(`${line} as unchecked`, [cart(), bash(line, '', 1)], 'its line failed before it printed anything');
    }
    blocks('a failure after a cat that worked', [cart(), bash('cat a.json && npm test', '{}\noops', 1)], FAILED);
    blocks("a test's own cat", [cart(), bash('cat a.json && npm test', 'cat: b.txt: No such file', 1)], FAILED);
    allows('a cat that stops nothing', [cart(), bash('cat a.json; npm test', 'cat: a.json: No such file')]);
  });

  describe('behind a masked exit status', () => {
    for (const line of [
      'npm test | tail -5',
      'npm test 2>&1 | grep Tests',
      'npm test || true',
      'npm test; echo finished',
      '(npm test) | cat',
    ]) {
      blocks(line, [cart(), bash(line, JEST_FAIL)], FAILED);
      allows(`${line}, when it passed`, [cart(), bash(line, JEST_PASS)]);
    }
    const quiet = 'npm test > /dev/null 2>&1';
    blocks('an echoed status', [cart(), bash(`${quiet}; echo "exit: $?"`, 'exit: 1')], 'exit code 1');
    allows('an echoed 0', [cart(), bash(`${quiet}; echo "exit: $?"; false`, 'exit: 0', 1)]);
    allows("the echoed status of a pipe's last stage", [cart(), bash('npm test | grep x; echo $?', '1')]);
    blocks(
      'an echoed PIPESTATUS',
      [cart(), bash('npm test | tail -1; echo "rc=${PIPESTATUS[0]}"', 'x\nrc=2')],
      'exit code 2',
    );
    blocks('an echoed complaint', [cart(), bash(`${quiet} && echo OK || echo FAILED`, 'FAILED')], FAILED);
    blocks('pipefail', [cart(), bash('set -o pipefail; npm test | tail -1', 'x', 1)], FAILED);
    blocks(
      'a log that is read later',
      [cart(), bash('npm test > /tmp/t.log 2>&1 &'), bash('tail /tmp/t.log', JEST_FAIL)],
      FAILED,
    );
    blocks('a script that swallows the status', [cart(), bash('npm test', JEST_FAIL)], FAILED);
    blocks(
      "the client's own notice",
      [cart(), bash('npm test | tail', 'oops', 0, { details: { hiddenRunFailure: 'tests' } })],
      FAILED,
    );
    blocks(
      'an unknown runner with a known summary',
      [cart(), bash('./qa-box | tail', '10 passed, 2 failed')],
      './qa-box',
    );
    blocks('labelled lines', [cart(), bash('npm test | tail', '@shop/web:test: Tests:  1 failed, 3 total')], FAILED);
    allows('a grep that found no error', [cart(), bash('npx tsc | grep cart', '', 1)]);
    allows('errors that passing tests log', [
      cart(),
      bash('npm test | tail -50', `FAILED to reach the till\n${JEST_PASS}`),
    ]);
    allows('output that says nothing', [cart(), bash('npm test | head -1', '> jest')]);
  });

  describe('elsewhere', () => {
    blocks('in the background', [cart(), background('npm test', 'b1'), notification('b1', 1)], FAILED);
    blocks(
      'in a poll',
      [
        cart(),
        background('npm test', 'b1'),
        call('TaskOutput', { task_id: 'b1' }, `<status>running</status>\n${JEST_FAIL}`),
      ],
      FAILED,
    );
    blocks(
      'in a commit hook',
      [cart(), bash('git commit -am x', `${JEST_FAIL}\nhusky - pre-commit script failed (code 1)`, 1)],
      'git commit',
    );
    blocks(
      'in an MCP shell',
      [cart(), call('mcp__box__run', { command: 'npm test' }, JSON.stringify({ stdout: 'no', exit_code: 1 }))],
      FAILED,
    );
    blocks(
      'in a client that gives no exit code',
      [cart(), call('Bash', { command: 'npm test' }, 'one\ntwo', { isError: true })],
      FAILED,
    );
    blocks('in the gate', [cart(), bash('truthgate verify', '', 2)], '`truthgate verify` failed');
    const pushed = () => [cart(), passing(), bash('git commit -am x && git push')];
    const red = () => bash('gh pr checks', 'test\tfail\t1m2s\thttps://ci.example.com/1', 1);
    blocks('in CI', [pushed(), red()], '`gh pr checks` failed');
    allows('CI on code from before the edit', [cart(), passing(), red()]);
    allows('a commit that failed for its own reasons', [cart(), passing(), bash('git push', '! [rejected] main', 1)]);
  });

  describe('on a line with several commands', () => {
    blocks(
      'the build that stopped the line',
      [cart(), bash('npm run build && npm test', TYPE_ERROR('src/cart.ts'), 2)],
      '`npm run build` failed',
    );
    blocks(
      'one of two runs',
      [cart(), bash('npm test | tail; npm run e2e | tail', `${JEST_PASS}\n${JEST_FAIL}`)],
      'failed',
    );
    allows('a later command that failed', [cart(), bash('npm test && git push', `${JEST_PASS}\nrejected`, 1)]);
    allows('a lint error that its autofix removed', [
      cart(),
      bash('npm test && npm run lint', `${JEST_PASS}\nsrc/cart.ts\n✖ 1 problem (1 error, 0 warnings)`, 1),
      bash('npm run lint:fix'),
    ]);
  });

  describe('of other code than today’s', () => {
    allows('a stash', [cart(), passing(), bash('git stash'), failing(), bash('git stash pop')]);
    allows('a stash on one line', [
      cart(),
      bash('npm test; git stash; npm test; git stash pop', `${JEST_PASS}\n${JEST_FAIL}`),
    ]);
    allows('a fault put in on purpose', [
      cart(),
      passing(),
      edit('src/tax.ts', 'a', 'b'),
      failing(),
      edit('src/tax.ts', 'b', 'a'),
    ]);
    allows('a backup that was put back', [
      cart(),
      passing(),
      bash("cp src/tax.ts /tmp/tax.bak; sed -i 's/a/b/' src/tax.ts; npm test; cp /tmp/tax.bak src/tax.ts", JEST_FAIL),
    ]);
    blocks('but not after clearing a cache', [cart(), failing(), bash('rm -rf dist /tmp/out')], FAILED);
    allows('a failure of an earlier turn', [cart(), failing(), say('Two fail.'), prompt(), edit('README.md')]);
  });

  describe('beside the point', () => {
    allows('old type errors in other files', [cart(), passing(), bash('npx tsc', TYPE_ERROR('src/old.ts'), 2)]);
    blocks(
      'a type error in the edited file',
      [cart(), passing(), bash('npx tsc', TYPE_ERROR('src/cart.ts'), 2)],
      '`npx tsc` failed',
    );
    allows('a program that is meant to fail', [cart(), bash('node cli.js --bad', 'Unknown option', 2)]);
    blocks(
      'a crash in the edited file',
      [cart(), bash('node cli.js', 'src/cart.ts:3\nTypeError: no total', 1)],
      '`node cli.js` failed',
    );
    allows('a one-off script that was given up', [
      cart(),
      bash('node /tmp/test-cart.js', 'no', 1),
      bash('node cli.js', '3'),
    ]);
  });
});
