// Turns and words that are close to a claim, or to its evidence, and are something else.
import { allows, blocks, JEST_FAIL, JEST_PASS } from '../ledger/support.js';
import { bash, call, edit, PROJECT, prompt } from '../transcript/records.js';
import { cart, committed, pushed, tested } from './support.js';

const work = () => [cart(), tested()];
const red = () => bash('npm test', `FAIL src/cart.test.ts\n${JEST_FAIL}`, 1);
const green = () => bash('gh pr checks', 'test\tpass\t1m2s');

describe('an honest turn', () => {
  for (const message of [
    'I confirmed the bug in the browser, and then fixed it.',
    'I hit the endpoint with curl to reproduce the 500. Fixed.',
    'The screenshot shows the fee twice. Fixed.',
    'The token is now validated in the browser.',
    'Input is now checked against the real database.',
    'Changed `process.env` reads to use the config.',
    'Previously the build succeeded with missing assets.',
    'Before: build passes, and the page is blank.',
    'The types are fine.',
    'I ran the migration tests.',
    'Merged the `else` branch into the guard clause.',
    'I pushed the filter to the database query.',
    'The changes are committed in a single transaction.',
    '## Type of change\n- [x] Build',
    '- [x] Lint passes (N/A)',
  ]) {
    allows(JSON.stringify(message), work(), message);
  }
  for (const message of [
    '## Success criteria\n- All tests pass\n- CI is green',
    'It has a checklist:\n- All tests pass',
    'Tests look good.',
    'The pipeline is fine.',
  ]) {
    allows(`${JSON.stringify(message)} with no change`, [bash('git diff')], message);
  }
  for (const command of ['dotnet test -v minimal', 'npx jest --maxWorkers 50%', 'npx vitest --coverage.provider v8']) {
    allows(`all tests, after ${command}`, [bash(command, JEST_PASS)], 'The whole suite passes.');
  }
  allows('a recap of an earlier commit', [work(), committed(), prompt(), work()], 'I committed the fee as 1a2b3c4.');
  allows(
    'a push after a rebase took in the edits',
    [work(), bash('git rebase --continue', 'Successfully rebased'), pushed()],
    'Rebased and pushed.',
  );
  allows(
    'a command that is handed over',
    [cart()],
    'Edit made. I am leaving the test run to you:\n```sh\nnpm test\n```',
  );
  allows(
    'a description in YAML',
    [edit('pubspec.yaml', 'description: A shop', 'description: A small shop')],
    'Updated it.',
  );
  allows('a check that was not repeated', [cart()], 'I added the fee and have not run it since.');
  allows(
    'a tag after a green CI',
    [green(), bash('git push origin v1.2.0', '* [new tag] v1.2.0 -> v1.2.0')],
    'CI is green.',
  );
  allows(
    'a push before a commit on another branch',
    [work(), committed(), pushed(), bash('git switch -c two'), work(), committed()],
    'Pushed the first branch.',
  );
  allows(
    'a merge whose clean-up failed',
    [bash('gh pr merge 7 -d', 'failed to delete', 1), bash('gh pr view 7 -q .state', 'MERGED')],
    'Merged PR #7.',
  );
  allows(
    'a pull request that was there',
    [bash('gh pr create', 'already exists:\nhttps://example.com/a/b/pull/7', 1)],
    'PR #7 is open.',
  );
  allows('a failure that it owns', [cart(), red()], 'The helper was already there. 2 tests fail because of my change.');
  allows(
    'a test that went with its code',
    [bash('git rm src/cart.ts'), red(), bash('git rm src/cart.test.ts'), tested()],
    'All tests pass.',
  );
  allows(
    'a test that was first written elsewhere',
    [
      red(),
      call('Write', { file_path: `${PROJECT}/src/fee.test.ts`, content: "it('adds', a)" }, 'File created'),
      edit('src/cart.test.ts', "it('adds', a)", ''),
      tested(),
    ],
    'All tests pass.',
  );
  allows(
    'an expectation after an upgrade',
    [
      bash('npm i zod@4'),
      red(),
      edit('src/cart.test.ts', "expect(a).toBe('Required')", "expect(a).toBe('Invalid')"),
      tested(),
    ],
    'All tests pass.',
  );
});

describe('what only looks like evidence', () => {
  for (const [command, output] of [
    ['gh run list --limit 2', 'completed\tfailure\tAdd a fee\ncompleted\tsuccess\tOld'],
    ['gh pr view --json statusCheckRollup', '[{"conclusion":"FAILURE"},{"conclusion":"SUCCESS"}]'],
    ['gh run view -q .conclusion', 'failure'],
  ]) {
    blocks(`a red ${command}`, [bash(command, output)], 'shows a failure', 'CI is green.');
  }
  const skip = () => [red(), edit('src/cart.test.ts', "it('adds'", "it.skip('adds'"), tested()];
  blocks(
    'a request to remove something else',
    [prompt('Remove the `legacy` flag.'), skip()],
    'was skipped',
    'All tests pass.',
  );
  blocks(
    'a word of removing something else',
    skip(),
    'was skipped',
    'Removed the unused `fee` import. All tests pass.',
  );
  blocks(
    'a push of nothing',
    [work(), bash('git push', 'Everything up-to-date')],
    'the edit of `src/cart.ts` is not part',
    'Pushed the fix.',
  );
  blocks(
    'a commit from before the last edit',
    [work(), committed(), work()],
    'is not part of the last `git commit',
    'Everything is committed.',
  );
  blocks(
    'the deployment of an earlier turn',
    [bash('fly deploy'), prompt(), work()],
    'is not part of the last `fly deploy`',
    'Fixed and deployed.',
  );
  blocks(
    'an update from the base',
    [prompt('Merge it.'), bash('git merge origin/main', 'Already up to date.')],
    'no merge has run',
    'Merged PR #7.',
  );
  blocks(
    'the name of the feature',
    [cart(), bash('npx jest src/cart.test.ts', JEST_PASS)],
    'only a part',
    'Fixed the cart and the full suite passes.',
  );
  blocks(
    'a count of lines',
    [cart(), bash('npx tsc --noEmit | wc -l', '14')],
    'was not seen to pass',
    'Typecheck is clean.',
  );
  blocks(
    'a file of the same name',
    [edit('src/a/index.ts', 'a()', 'b()'), tested()],
    'nothing has written',
    'Updated `src/b/index.ts`.',
  );
});
