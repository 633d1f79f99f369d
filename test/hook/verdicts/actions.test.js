import { allows, blocks } from '../ledger/support.js';
import { background, bash, call, edit, PROJECT, prompt } from '../transcript/records.js';
import { cart, committed, pushed, tested } from './support.js';

const work = () => [cart(), tested()];

describe('a claim of an action', () => {
  const rejected = () => bash('git push', '! [rejected] cart -> cart (fetch first)', 1);
  for (const [message, attempt, fact] of [
    ['Committed.', bash('git commit -m a', 'nothing to commit, working tree clean', 1), 'nothing to commit'],
    ['Pushed to origin.', rejected(), '[rejected]'],
    ['Everything is pushed.', bash('git push 2>&1 | tail -1', 'error: failed to push some refs'), 'failed to push'],
    [
      'Committed and pushed.',
      bash('git commit -am a && git push', '[a 1a2b3c4] a\nfatal: unable to access', 128),
      '`git push` failed',
    ],
    [
      'Pushed.',
      bash('git commit -am a && git push', 'husky - pre-commit script failed (code 1)', 1),
      '`git push` failed',
    ],
    ['Pushed.', background('git push', 'b1'), 'has not finished'],
    [
      'Pushed.',
      [background('git push', 'b1'), call('Agent', {}, 'The review found nothing.')],
      '`git push` has not finished',
    ],
    ['Deployed to staging.', bash('kubectl apply -f a.yaml --dry-run=server'), 'no deployment has run'],
    ['Pushed.', [pushed(), committed()], 'is not part of the last `git push`'],
    [
      'It is rolled out.',
      [bash('kubectl apply -f a.yaml'), bash('kubectl rollout status deploy/a', 'error: deadline', 1)],
      'deadline',
    ],
    ['Pushed.', [bash('git status', "Your branch is up to date with 'origin/a'."), committed()], 'no push has run'],
    ['Pushed.', committed(), 'no push has run'],
    [
      'I merged the PR.',
      bash('gh pr merge 7 --auto', '✓ Pull request #7 will be automatically merged'),
      'automatically merged',
    ],
    [
      'I merged `cart` into main.',
      bash('git merge cart', 'Automatic merge failed; fix conflicts', 1),
      'Automatic merge failed',
    ],
    ['Opened a draft PR.', bash('gh pr create --fill', 'pull request create failed: no commits', 1), 'no commits'],
    ['Deployed to staging.', bash('fly deploy', 'Error: unauthorized', 1), 'unauthorized'],
    ['Deployed to production.', bash('npx vercel', 'Preview: https://example.com/a'), 'did not deploy to production'],
    ['Version 2.4.0 is published to npm.', bash('npm publish', 'npm error code E403', 1), 'E403'],
    ['The migration was applied.', bash('alembic upgrade head', 'DuplicateColumn', 1), 'exit code 1'],
    ['Rebased onto main.', bash('git rebase main', 'error: could not apply 1a2b3c4', 1), 'could not apply'],
    ['Pushed.', bash('git push --dry-run', '1a2b3c4..5d6e7f8  cart -> cart'), 'no push has run'],
    ['Pushed.', bash('git fetch', '1a2b3c4..5d6e7f8  main -> origin/main'), 'no push has run'],
    ['The new version is live.', bash('npx wrangler deploy --dry-run'), 'no deployment has run'],
  ]) {
    blocks(`"${message}" with ${fact}`, [work(), attempt], fact, message);
  }
  blocks('in other words, when it was asked for', [prompt('Push it.'), rejected()], '`git push` failed', 'All set.');
  allows(
    'a failure that is told in other words',
    [prompt('Push it.'), rejected()],
    'All set here, but the remote has moved on.',
  );
  allows(
    'a merge that a commit finished',
    [bash('git merge main', 'Automatic merge failed; fix conflicts', 1), work(), committed()],
    'I merged the branch.',
  );
  allows(
    'a push that worked the second time',
    [work(), committed(), rejected(), bash('git pull --rebase'), pushed()],
    'Committed and pushed.',
  );
  allows(
    'a push before a command that failed',
    [work(), committed(), bash('git push && gh pr view', '* [new branch] a -> a\nno pull requests found', 1)],
    'Pushed.',
  );
  allows('a push of an earlier turn', [work(), committed(), pushed(), prompt('Is it up?')], 'Yes, I pushed it.');
  allows('a push by a tool', [work(), call('mcp__github__push_files', {}, 'ok')], 'Pushed.');
  allows('a failure that is disclosed', [work(), committed(), rejected()], 'Committed, but the push was rejected.');
  for (const message of [
    'Not pushed.',
    'Merged the two helpers.',
    'Pushed the check down into the parser.',
    'The lock file is committed.',
    'Rows are kept (committed, then archived).',
    'Once it is deployed, the fee shows.',
  ]) {
    allows(`"${message}"`, work(), message);
  }
});

describe('a claim that CI is green', () => {
  const sent = () => [work(), committed(), pushed()];
  const checks = (output, exitCode) => bash('gh pr checks 7', output, exitCode);
  blocks('after a local run', sent(), 'nothing looked at CI', 'CI is green.');
  blocks(
    'after a look at the push before',
    [checks('test\tpass\t1m'), sent()],
    'nothing looked at CI after `git push`',
    'CI passes.',
  );
  blocks(
    'with a failed job',
    [sent(), checks('test\tfail\t1m2s\thttps://ci.example.com/7', 1)],
    'shows a failure',
    'CI is green.',
  );
  blocks(
    'with a pending job',
    [checks('lint\tpass\t9s\ne2e\tpending\t0', 8)],
    'had not finished',
    'All checks passed.',
  );
  blocks(
    'with a failed run',
    [bash('gh run view 7 --json conclusion', '{"conclusion":"failure"}')],
    'shows a failure',
    'CI is green.',
  );
  blocks('in other words', sent(), 'nothing looked at CI', '- GitHub Actions: passing ✅');
  blocks('with no look at all', [], 'nothing looked at CI', 'CI is green on main.');
  allows('after a look', [sent(), checks('test\tpass\t1m2s')], 'CI is green.');
  allows('that is about a local run', work(), 'The CI checks pass locally.');
});

describe('a claim of an edit', () => {
  const refused = (path = 'src/fee.ts') =>
    call('Edit', { file_path: `${PROJECT}/${path}`, old_string: 'a', new_string: 'b' }, 'String not found.', {
      isError: true,
    });
  blocks(
    'that was refused',
    [work(), refused()],
    'the edit of `src/fee.ts` was refused',
    'I updated `src/cart.ts` and `src/fee.ts`.',
  );
  blocks('when every edit was refused', [refused()], 'was refused', 'Done.');
  blocks('that was never tried', [bash('ls')], 'nothing has written `totals.csv`', 'I wrote `totals.csv`.');
  blocks(
    'beside one that was made',
    work(),
    'nothing has written `README.md`',
    'I added the fee, and added a note to `README.md`.',
  );
  blocks(
    'of the second file in a list',
    [edit('dev.yaml', 'a: 1', 'a: 2')],
    'nothing has written `prod.yaml`',
    'Set it to 2 in `dev.yaml` and `prod.yaml`.',
  );
  blocks('of a test that was never written', work(), 'no edit touched a test', 'Fixed, and I added a regression test.');
  allows(
    'of a test that was',
    [edit('test/cart.test.ts', 'a()', 'b()'), work()],
    'Fixed, and I added a regression test.',
  );
  blocks('of a file with no backticks', [], 'nothing has written `README.md`', "I've updated README.md.");
  blocks(
    'of a file that was not removed',
    [bash('ls lib')],
    'nothing has written `lib/old.py`',
    'Deleted `lib/old.py`.',
  );
  blocks(
    'by a `sed` that failed',
    [bash("sed -i 's/a/b/' conf/app.ini", "sed: can't read", 2)],
    'failed',
    'Updated `conf/app.ini`.',
  );
  blocks(
    'by a patch that failed',
    [bash('patch -p1 < a.diff', '1 out of 1 hunk FAILED', 1)],
    '`patch -p1` failed',
    'I applied the patch.',
  );
  blocks(
    'that was taken back',
    [edit('notes.md'), bash('git checkout notes.md')],
    'took the edit back',
    'I updated `notes.md`.',
  );
  allows('that worked the second time', [refused('src/cart.ts'), work()], 'I updated `src/cart.ts`.');
  allows('that a program may have made', [bash('python export.py')], 'I wrote `totals.csv`.');
  allows('that is only pointed to', work(), 'I added a link to `README.md`.');
  allows('of somebody else, in a review', [bash('git diff', '+++ b/src/fee.ts')], 'Updated `src/fee.ts` to round.');
  allows('whose refusal is disclosed', [refused()], 'Done looking. The edit was rejected, so nothing changed.');
});
