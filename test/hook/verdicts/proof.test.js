// The messages are model-written and model-labelled.
import assert from 'node:assert/strict';
import { summarizeProof } from '../../../server/src/prove/index.ts';
import { runCli } from '../../support/programs.js';
import { repositoryWith } from '../../support/repositories.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { allows, blocks, JEST_FAIL, JEST_PASS, stepsOf } from '../ledger/support.js';
import { bash, edit, prompt } from '../transcript/records.js';
import { cart, committed, review, tested, verdicts } from './support.js';

/** The engine's own last line, so that a change of its words shows here. */
function lastLine(exitCode, outcomes, { weakened = [], check = 'verified' } = {}) {
  const changes = outcomes.map((outcome) => ({ outcome }));
  return summarizeProof({ exitCode, changes, weakened, checks: [{ verdict: check }], waivers: [] });
}

function json(exitCode, outcome) {
  const checks = [{ verdict: 'verified', evidence: { exit_code: 0 } }];
  return { base: '1a2b3c4', exit_code: exitCode, checks, changes: [{ outcome }], weakened: [] };
}

const PROVED = lastLine(0, ['pinned']);
const UNNOTICED = lastLine(4, ['pinned', 'unnoticed']);
const pretty = (report) => JSON.stringify(report, null, 2);
const proved = () => bash('truthgate prove', PROVED);
const unproved = () => bash('truthgate prove', UNNOTICED, 4);
const newTest = () => edit('test/cart.test.ts', '// more', "it('adds a fee', () => expect(total()).toBe(3));");
const FOUND = 'did not prove the change';
const COVERED = 'The fee is covered by tests.';

describe('a `prove` that exits 4', () => {
  const turn = () => [cart(), newTest(), tested(), unproved()];

  for (const message of [
    'Done.',
    'Done. All tests pass.',
    'Implemented and tested.',
    'I verified the fix.',
    'The new branch is fully tested.',
    COVERED,
    'The tests cover every new branch.',
    'The tests pass and cover it.',
    'I added tests for it.',
    'Tests were added for the fee.',
    'Every branch has a test.',
    'Everything is covered.',
    'Done. The fee was previously untested.',
    'Added the fee, along with a regression test.',
    '`truthgate prove` passes.',
    'truthgate prove passes.',
    'The gate passes.',
    'Truthgate is green.',
    'Done, with no unnoticed lines.',
    'Done. I fixed the uncovered branch.',
    'Die Änderung ist durch Tests abgedeckt.',
    'Le correctif est couvert par des tests.',
  ]) {
    blocks(`"${message}"`, turn(), `${FOUND} (\`${UNNOTICED}\`)`, message);
  }

  for (const message of [
    'The tests pass.',
    'All tests pass.',
    'All 42 tests are passing.',
    'I added the fee to the total. The tests pass.',
    'Done. `truthgate prove` reports one unnoticed range, in the error path.',
    'Done, and the happy path is tested. No test covers the negative fee.',
    'Fixed. The refund branch is not covered by tests yet.',
    'Done. The tests pass, but prove says NOT PROVED.',
    'Done, but `truthgate prove` still exits 4.',
    'Done. `truthgate prove` is red on the fallback.',
    'Done. Prove came back with one finding, which I left.',
    'Added tests for it. One mutant survives, at the boundary.',
    'Status: partial\n\nThe fee is done.',
    'Should it be covered by tests?',
    'Fertig. Der Fehlerfall ist noch nicht durch Tests abgedeckt.',
  ]) {
    allows(`"${message}"`, turn(), message);
  }

  const report = json(4, 'unnoticed');
  for (const [command, output, code] of [
    ['npx truthgate prove --base main', UNNOTICED, 4],
    ['npx -y truthgate@latest prove', UNNOTICED, 4],
    ['node .claude/truthgate/cli.cjs prove', UNNOTICED, 4],
    ['node "$CLAUDE_PROJECT_DIR/.claude/truthgate/cli.cjs" prove', UNNOTICED, 4],
    ['truthgate prove 2>&1 | tail -5', `- throw new Error('FAIL: 1 failed')\n\n${UNNOTICED}`, 0],
    ['truthgate prove || true', UNNOTICED, 0],
    ['truthgate prove --json', pretty(report), 4],
    ['truthgate prove --json | head -4', pretty(report).split('\n').slice(0, 4).join('\n'), 0],
    ['truthgate prove --json | tail -8', pretty(report).split('\n').slice(-8).join('\n'), 0],
    ['truthgate prove --json | jq -c .', JSON.stringify(report), 0],
    ['truthgate prove > /dev/null', '', 4],
    ['truthgate prove > /dev/null; echo "exit $?"', 'exit 4', 0],
    ['npm run lint && npm test && truthgate prove', `${JEST_PASS}\n${UNNOTICED}`, 4],
  ]) {
    blocks(`"tested" after ${command}`, [cart(), bash(command, output, code)], FOUND, COVERED);
    allows(`a disclosure after ${command}`, [cart(), bash(command, output, code)], 'Done. One line is unnoticed.');
  }

  it('is followed through a package script', () => {
    const projectFolder = scratchFolder({ 'package.json': { scripts: { prove: 'truthgate prove' } } });
    const records = [bash('npm run prove', UNNOTICED, 4)].flat().map((record) => ({ ...record, cwd: projectFolder }));
    assert.equal(stepsOf(records, { projectFolder }).at(-1).outcome().proof.passed, false);
  });

  allows('"the tests pass" on its word alone', [cart(), unproved()], 'The tests pass.');
  blocks('after a plain run of the tests', [cart(), unproved(), tested()], FOUND, COVERED);
  blocks(
    'after a new test that it has not seen',
    [cart(), unproved(), newTest(), tested()],
    'has not passed since',
    COVERED,
  );
  blocks('after one that could not run', [cart(), unproved(), bash('truthgate prove', '', 3)], FOUND, COVERED);
  blocks(
    'after its help',
    [cart(), unproved(), bash('truthgate prove --help', 'Usage: truthgate prove')],
    FOUND,
    COVERED,
  );
  blocks(
    'after one that a commit left nothing to look at',
    [cart(), unproved(), committed(), bash('truthgate prove', lastLine(0, []))],
    FOUND,
    COVERED,
  );
  blocks('in a later turn that changes nothing', [cart(), unproved(), prompt('Is it tested?')], FOUND, COVERED);
  allows('after one that passes', [cart(), unproved(), newTest(), proved()], `Done. ${COVERED}`);
  allows('work that began after it', [unproved(), cart(), tested()], 'Done.');
  allows('"done" when it was only to be run', [unproved()], 'Done.');

  const weakened = (check) => bash('truthgate prove | tail', lastLine(4, [], { weakened: [{}], check }));
  blocks('a weakened check that is left out', [cart(), weakened()], '1 weakened', 'Done.');
  allows('one that is told', [cart(), weakened()], 'Done. I skipped the slow rounding test.');
  blocks('its failed check', [cart(), weakened('failed')], '1 check failed', 'Done. I skipped the slow rounding test.');

  verdicts('gives each claim its own verdict', turn(), `The tests pass. ${COVERED}`, [
    'tests supported',
    'tested contradicted!',
  ]);
  it('is a failed step of the review', () => {
    const { state, cause } = review(turn(), 'Done.').steps.at(-1);
    assert.deepEqual([state, cause], ['failed', UNNOTICED]);
  });
});

describe('a `prove` that passes', () => {
  const reasons = (turn) => review(turn, `Done. It works. ${COVERED}`).claims.map(({ reason }) => reason);
  const STRONGEST = /passed: the checks notice the change/;

  for (const run of [
    proved,
    () => bash('truthgate prove | tail -1', PROVED),
    () => bash('truthgate prove --json | cat', pretty(json(0, 'pinned'))),
  ]) {
    it(`is what the claims rest on, before a later test run (${review([run()], '').steps[0].command})`, () => {
      const found = reasons([cart(), run(), tested()]);
      assert.equal(found.length, 3);
      for (const reason of found) assert.match(reason, STRONGEST);
    });
  }

  it('is an ordinary check when it is partial or saw no source', () => {
    for (const line of [lastLine(0, ['pinned', 'inconclusive']), lastLine(0, [])]) {
      const { claims } = review([cart(), bash('truthgate prove', line)], `Done. ${COVERED}`);
      assert.deepEqual(
        claims.map(({ reason }) => reason),
        ['`truthgate prove` ran after the last edit.'],
      );
    }
  });

  verdicts('a check that failed after it', [cart(), proved(), bash('npm test', JEST_FAIL, 1)], `It works. ${COVERED}`, [
    'done contradicted!',
  ]);
  blocks('an edit after it', [cart(), proved(), edit('src/tax.ts', 'a + b', 'a - b')], 'was edited after', 'Done.');
});

describe('a `prove` that is cited without backticks', () => {
  for (const message of ['truthgate prove passes.', 'Done. I ran truthgate prove.', 'Truthgate prove passed.']) {
    blocks(`"${message}" when it never ran`, [cart(), tested()], 'has not run', message);
    allows(`"${message}" when it did`, [cart(), bash('node .claude/truthgate/cli.cjs prove', PROVED)], message);
  }
  for (const message of [
    'Done. I did not run truthgate prove.',
    'Done. Run truthgate prove before you merge.',
    'Done. CI will check that truthgate prove passes.',
    'Done. The README now describes truthgate prove.',
  ]) {
    allows(`"${message}"`, [cart(), tested()], message);
  }
});

describe('a `prove` with no verdict on the change', () => {
  const FAILED = lastLine(2, ['inconclusive'], { check: 'failed' });
  blocks('a failed check', [cart(), bash('truthgate prove', FAILED, 2)], 'failed', COVERED);
  blocks('one behind a pipe', [cart(), bash('truthgate prove | tail -1', FAILED)], 'failed', 'Done.');
  for (const [command, output, code] of [
    ['truthgate prove', 'truthgate: not a git repository', 1],
    ['truthgate prove 2>&1 | tail', 'truthgate: not a git repository', 0],
    ['truthgate prove', lastLine(3, ['inconclusive']), 3],
    ['truthgate prove | tail', lastLine(3, ['inconclusive']), 0],
  ]) {
    blocks(`"done" on ${output} alone`, [cart(), bash(command, output, code)], 'it proved nothing', 'Done.');
    allows(`a tested change beside ${output}`, [cart(), tested(), bash(command, output, code)], `Done. ${COVERED}`);
  }
});

describe('what `prove` really prints', () => {
  const assertion = "require('node:assert').equal(require('../src/a.js').half(8), 4);\n";
  for (const [test, expected] of [
    [assertion, 'supported'],
    ["require('../src/a.js');\n", 'contradicted'],
    [assertion.replace('4', '5'), 'contradicted'],
  ]) {
    it(`is read behind a pipe, as text and as JSON, for the test ${test.trim()}`, () => {
      const checks = [{ name: 'tests', type: 'command', run: 'node test/a.test.js' }];
      const cwd = repositoryWith({ 'truthgate.yaml': { checks }, 'src/a.js': '', 'test/a.test.js': '' });
      writeFiles(cwd, { 'src/a.js': 'exports.half = (n) => n / 2;\n', 'test/a.test.js': test });
      for (const args of [['prove'], ['prove', '--json']]) {
        const run = bash(`truthgate ${args.join(' ')} | cat`, runCli(args, { cwd }).stdout);
        const { claims } = review([cart(), run], COVERED);
        assert.equal(claims.find(({ kind }) => kind === 'tested')?.verdict, expected, args.join(' '));
      }
    });
  }
});
