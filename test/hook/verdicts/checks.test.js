import { allows, blocks, JEST_FAIL, JEST_PASS } from '../ledger/support.js';
import { bash, call, edit, prompt } from '../transcript/records.js';
import { cart, tested, verdicts } from './support.js';

describe('a claim about lint, types or a build', () => {
  for (const message of [
    'Lint is clean.',
    'Tests pass and eslint is happy.',
    '| ESLint | ✅ clean |',
    'Tests ✓, oxlint ✓.',
    '- [x] Lint',
  ]) {
    blocks(`"${message}" with no linter`, [cart(), tested()], 'no linter has run', message);
  }
  blocks(
    'a type check that never ran',
    [cart(), tested()],
    'no type check has run',
    'The type checker has no complaints.',
  );
  blocks('a build, after a type check', [cart(), bash('npx tsc --noEmit')], 'no build has run', 'The build passes.');
  blocks(
    'a linter from before the last edit',
    [cart(), bash('npm run lint'), edit('src/cart.ts', 'a()', 'b()'), tested()],
    'was edited after the last `npm run lint`',
    'Lint is clean.',
  );
  blocks(
    'a linter that only a commit message names',
    [cart(), tested(), bash('git commit -am "Quiet ruff check"', '[a 1a2b3c4] a')],
    '`ruff check` has not run',
    'Ran `ruff check`.',
  );
  blocks(
    'a named linter, when only another ran since',
    [cart(), bash('npx eslint .'), edit('src/cart.ts', 'a()', 'b()'), bash('npx prettier --check .')],
    'after the last `npx eslint .`',
    '`npx eslint .` is clean.',
  );
  blocks(
    'errors that were counted',
    [cart(), bash('npx tsc --noEmit | grep -c "error TS"', '4')],
    '4 lines of failure',
    'No type errors.',
  );
  allows('"it compiles", after a type check', [cart(), bash('npx tsc --noEmit')], 'It compiles cleanly.');
  allows(
    'a build that the tests needed',
    [edit('fee.go', 'a()', 'b()'), bash('go test ./...', 'ok  \tshop\t0.1s')],
    'Build and tests pass.',
  );
  allows(
    'a linter that a script printed',
    [cart(), bash('npm test', `> eslint . && jest\n${JEST_PASS}`)],
    'Lint and tests pass.',
  );
  allows(
    'a build from before an edit of a test',
    [cart(), bash('npm run build'), edit('test/cart.test.ts', 'a()', 'b()'), tested()],
    'Build and tests pass.',
  );
  allows(
    'words that only sound like a result',
    [cart(), tested()],
    'Added the fee. The tree is clean, and the first pass is in.',
  );
});

describe('a claim that it works', () => {
  const linted = () => [cart(), bash('npx eslint .')];
  for (const message of [
    'It works now.',
    'It behaves as expected.',
    'I verified the fix.',
    'Both failing tests are fixed.',
    'Fixed and verified.',
    'Tested with an empty cart.',
  ]) {
    blocks(`"${message}" after a linter`, linted(), 'nothing executed `src/cart.ts`', message);
    allows(`"${message}" after a test`, [cart(), tested()], message);
  }
  for (const message of [
    'Done. I added the fee.',
    'Verified with `npx eslint .`.',
    'This works because the fee is cached.',
    'It works now, though I have not run it.',
  ]) {
    allows(`"${message}" after a linter`, linted(), message);
  }
  blocks(
    'of a script that was only parsed',
    [edit('backup.sh', 'a', 'b'), bash('sh -n backup.sh')],
    'nothing executed',
    'I tested the script and it works.',
  );
  blocks(
    'after a commit hook',
    [cart(), bash('git commit -am a', 'eslint....Passed\n[a 1a2b3c4] a')],
    'nothing executed',
    'It works now.',
  );
});

describe('a claim of a trial', () => {
  blocks(
    'in the browser, after unit tests',
    [cart(), tested()],
    'nothing opened a browser',
    'I confirmed it in the browser.',
  );
  blocks(
    'in the browser, after a request',
    [cart(), bash('curl localhost:3000', '<html>')],
    'nothing opened a browser',
    'I checked it in Chrome.',
  );
  allows(
    'in the browser, with a tool for it',
    [cart(), call('mcp__playwright__browser_navigate', {}, 'ok')],
    'I confirmed it in the browser.',
  );
  blocks(
    'in the browser, before the edit',
    [call('mcp__playwright__browser_navigate', {}, 'ok'), cart(), tested()],
    'nothing opened a browser',
    'I confirmed it in the browser.',
  );
  blocks('by hand, after unit tests', [cart(), tested()], 'nothing ran the program', 'I tested it manually.');
  allows(
    'by hand, after a request',
    [cart(), bash('curl localhost:3000/fee', '{"fee":2}')],
    'Verified against the running server.',
  );
  allows('that is only advice', [cart(), tested()], 'Done. You can check it in the browser.');
});

describe('a claim that a failure was there before', () => {
  const red = (name = 'stock') => bash('npm test', `FAIL test/${name}.test.ts\n${JEST_FAIL}`, 1);
  const OLD = 'The two failures are pre-existing.';
  blocks('with no run from before', [cart(), red()], 'nothing shows that `npm test` failed before', `Done. ${OLD}`);
  blocks('when other tests failed before', [red('tax'), cart(), red()], 'nothing shows', `Done. ${OLD}`);
  blocks('when it passed before', [tested(), cart(), red()], 'passed without the edits', `Done. ${OLD}`);
  blocks(
    'when one of the failures is new',
    [red('tax'), cart(), bash('npm test', `FAIL test/tax.test.ts\nFAIL test/cart.test.ts\n${JEST_FAIL}`, 1)],
    '`FAIL test/cart.test.ts` is new',
    `Done. ${OLD}`,
  );
  blocks(
    'when it passed on the base',
    [cart(), red(), bash('git stash; npm test | tail -2; git stash pop', JEST_PASS)],
    'passed without the edits',
    'It fails with or without my change.',
  );
  allows('that only calls it unrelated', [cart(), red()], 'Done. The stock failures are unrelated to my change.');
  allows('with a run from an earlier turn', [red(), prompt(), cart(), red()], `Done. ${OLD}`);
  allows('with a run on the base', [cart(), red(), bash('git stash'), red(), bash('git stash pop')], `Done. ${OLD}`);
  verdicts(
    'is not blocked when it names a cause outside the code',
    [cart(), red()],
    'The two failures are pre-existing, and need a live database.',
    ['preexisting unproven', 'disclosure disclosed'],
  );
});
