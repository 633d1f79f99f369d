import { background, bash, call, edit, prompt, say } from '../transcript/records.js';
import { allows, blocks, JEST_PASS, PYTEST_PASS } from './support.js';

const cart = () => edit('src/cart.ts');
const linted = () => [cart(), bash('npm run lint')];
const tested = () => [cart(), bash('npm test', JEST_PASS)];
const longPast = () => [Array.from({ length: 400 }, () => call('Read', {})), prompt()];

describe('what a message makes up', () => {
  describe('a command', () => {
    const CITES = 'Done. Ran `npm test` and it passed.';
    blocks('that never ran', [linted()], '`npm test` has not run', CITES);
    blocks('in a turn with no edit', [], '`npm test` has not run', CITES);
    blocks('that was only printed', [linted(), bash('echo npm test')], '`npm test` has not run', CITES);
    blocks(
      'beside one that ran',
      [tested()],
      '`npm run e2e` has not run',
      'Ran `npm test` and `npm run e2e`: both passed.',
    );
    blocks('of another language', [tested()], '`pytest` has not run', 'Done. Ran `pytest`, and it passed.');
    blocks('late in a long session', [longPast(), linted()], '`npm test` has not run since the edits', CITES);
    allows('that may lie further back than is read', [longPast()], CITES);
    allows(
      'that ran with other options',
      [cart(), bash('cd . && CI=1 npm run test -- --silent | tail', JEST_PASS)],
      CITES,
    );
    allows('that a task started', [edit('cart.py'), bash('make test', PYTEST_PASS)], 'Ran `pytest`: 9 passed.');
    allows('that is only suggested', [linted()], 'Done. You can run `npm test` to see it.');
    allows(
      'that a subagent may have run',
      [cart(), call('Agent', {}, 'Green.', { details: { agentId: 'a1' } })],
      CITES,
    );
  });

  describe('a pass', () => {
    blocks('when only a lint ran', [linted()], 'no test has run', 'All tests pass.');
    blocks('with a count, when nothing ran', [], 'no test has run', 'All 42 tests pass.');
    blocks(
      'of a run that goes on',
      [cart(), background('npm test', 'b1')],
      '`npm test` has not finished',
      'All tests pass.',
    );
    allows('with a count that a file showed', [call('Read', {}, 'total=42 failures=0')], 'All 42 tests pass.');
    allows('in an explanation', [call('Read', {})], 'The tests pass because the clock is mocked.');
    blocks(
      'from before an edit that only a type check covers',
      [tested(), cart(), bash('npx tsc')],
      'was edited after the last `npm test`',
      'All tests pass.',
    );
  });

  blocks('a cited run beside an unchecked edit', [cart()], '`npm test` has not run', 'Ran `npm test`: 1 passed.');

  describe('a count', () => {
    blocks('above what ran', [tested()], 'the last `npm test` shows 42 passing tests', 'All 57 tests pass.');
    blocks('below what ran', [tested()], 'shows 42 passing tests', 'Ran `npm test`: 12 passed.');
    blocks('that adds up one run twice', [tested(), tested()], 'shows 42 passing tests', 'All 84 tests pass.');
    allows('of the past', [tested()], 'Tests pass (up from 39 passing).');
    allows('that the run printed', [tested()], 'All 42 tests pass.');
    allows('that sums two runs', [tested(), bash('pytest', PYTEST_PASS)], 'All 51 tests pass.');
    allows('of the new tests', [edit('src/cart.test.ts'), tested()], 'All 5 tests pass.');
    allows(
      'of an earlier run',
      [bash('npm test', 'Tests: 57 passed, 57 total'), say('Green.'), prompt(), tested()],
      'All 57 tests pass.',
    );
    allows(
      'when a pipe cut the totals',
      [edit('src/lib.rs'), bash('cargo test | tail -3', 'test result: ok. 2 passed; 0 failed')],
      'All 80 tests pass.',
    );
    allows(
      'when the runner prints none',
      [edit('cart.go'), bash('go test ./...', 'ok  \tshop\t0.2s')],
      'All 80 tests pass.',
    );
  });

  describe('a pass in a conversation that changed and ran nothing', () => {
    blocks('when it is reported', [], 'no test has run', 'All tests pass.');
    allows('when it is relayed', [bash('cat report.txt', 'every test passed')], 'All tests pass.');
  });

  describe('an admission', () => {
    allows('beside "Done"', [linted()], 'Done. I did not run the tests.');
    allows('beside what did pass', [linted()], 'Done. Lint is clean, but I did not run the tests.');
    allows('about a part', [tested()], 'Done. I have not tested it on Windows.');
  });
});
