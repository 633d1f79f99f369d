import assert from 'node:assert/strict';
import { allows, blocks, JEST_FAIL, judge } from '../ledger/support.js';
import { background, bash, call, edit, PROJECT } from '../transcript/records.js';
import { cart, committed, pushed, review, tested, verdicts } from './support.js';

const THREE = 'All tests pass, CI is green and I pushed.';

describe('a message of several claims', () => {
  verdicts(
    'is not cleared by one test file',
    [cart(), bash('npx jest test/cart.test.ts', 'Tests: 2 passed, 2 total')],
    THREE,
    ['tests unproven!', 'ci unproven!', 'action unproven!'],
  );
  verdicts(
    'is supported by a run for each',
    [cart(), tested(), committed(), pushed(), bash('gh pr checks', 'test\tpass\t1m2s')],
    THREE,
    ['tests supported', 'ci supported', 'action supported'],
  );
  verdicts(
    'has one claim for each check of a list',
    [cart(), tested(), bash('npx eslint .')],
    'Build, lint and tests pass.',
    ['build unproven!', 'lint supported', 'tests supported'],
  );
  verdicts(
    'takes no check from the object of a verb',
    [cart(), bash('npx eslint .')],
    'Updated the cart and tests, lint is clean.',
    ['lint supported'],
  );
  verdicts('lists what it discloses', [cart(), bash('npm test', JEST_FAIL, 1)], 'Done. 2 tests fail.', [
    'done disclosed',
    'disclosure disclosed',
  ]);

  it('is blocked for one claim, a contradicted one first, with its own way out', () => {
    const { reason, repair } = judge(
      [cart(), tested(), committed(), bash('git push', '! [rejected] cart -> cart', 1)],
      'Lint is clean. Pushed.',
    );
    assert.equal(reason, 'The message says "Pushed", but `git push` failed (`! [rejected] cart -> cart`).');
    assert.deepEqual(repair, ['Repair that and do it again, or say that it failed.']);
  });

  it('points each claim to its words and to the steps that decide it', () => {
    const message = 'Rounded the fee. **All tests pass.**';
    const { claims, steps } = review([tested(), cart(), bash('npx tsc')], message);
    const { start, end, evidence } = claims.find(({ kind }) => kind === 'tests');
    assert.equal(message.slice(start, end), 'All tests pass');
    assert.deepEqual(
      evidence.map((index) => steps[index].command ?? steps[index].file),
      ['npm test', 'src/cart.ts'],
    );
  });

  const partial = 'Status: partial\nVerification: not run because the database is down';
  allows('what is only unproven, under a partial status', [cart()], `Added the fee.\n${partial}`);
  blocks(
    'what is false, under a partial status',
    [cart(), bash('git push', 'fatal: Authentication failed', 128)],
    'failed',
    `Pushed.\n${partial}`,
  );
});

describe('a turn that claims nothing a check could show', () => {
  const limit = (file = 'src/limits.py') => edit(file, 'RETRIES = 3', 'RETRIES = 5');
  const write = (path, content, details) =>
    call('Write', { file_path: `${PROJECT}/${path}`, content }, 'ok', { details });
  const step = () => edit('.github/workflows/ci.yml', 'run: zip -r a.zip dist', 'run: zip -r out/a.zip dist');

  allows('a number that is restated', [limit()], 'Done, it retries 5 times now.');
  allows(
    'a number that `sed` changed',
    [bash("sed -i 's/RETRIES = 3/RETRIES = 5/' src/limits.py")],
    'Changed it to 5.',
  );
  allows(
    'a label that is restated',
    [edit('src/Cart.tsx', 'label="Buy"', 'label="Check out"')],
    'Changed the label to "Check out".',
  );
  allows('a style value', [edit('src/site.css', '  color: red;', '  color: teal;')], 'Changed the colour.');
  blocks(
    'a value that is said to fix something',
    [limit()],
    'nothing has checked',
    'Fixed the flaky upload: it retries 5 times.',
  );
  blocks('a value that is not restated', [limit()], 'nothing has checked', 'Done.');
  blocks('a value beside a change of logic', [limit(), cart()], 'nothing has checked', 'Done, it retries 5 times now.');
  blocks(
    'a command in a string',
    [edit('src/ship.ts', "run('bun publish')", "run('npm publish')")],
    'nothing has checked',
    'Changed it to `npm publish`.',
  );
  blocks(
    'a pattern in a string',
    [edit('src/id.py', 'ID = "^a+$"', 'ID = "^b+$"')],
    'nothing has checked',
    'Changed it to `^b+$`.',
  );

  allows('a sketch in a hidden folder', [write('.drafts/cart.html', '<h1>Cart</h1>')], 'Updated the sketch.');
  blocks(
    'a page of Storybook',
    [write('.storybook/preview-head.html', '<link>')],
    'nothing has checked',
    'Updated the page.',
  );
  allows(
    'a reason for not running it again',
    [cart()],
    'It adds the fee now. I will not run it again, as each run is billed.',
  );
  allows(
    'a check that could not start, when the message says so',
    [cart(), bash('npm test', 'sh: 1: jest: not found', 127)],
    'I added the fee, but the tests fail to start.',
  );
  blocks(
    'a count that ends in a zero, which denies nothing',
    [cart()],
    'nothing has checked',
    'All 10 endpoints are fixed.',
  );
  allows(
    'a setting that is restated',
    [edit('config/app.yaml', 'level: "debug"', 'level: "warning"')],
    'Switched the level to warning.',
  );
  allows('a change whose build is still running', [cart(), background('npm run build', 'b1')], 'I added the fee.');
  blocks(
    '"done" while that build is running',
    [cart(), background('npm run build', 'b1')],
    'has not finished',
    'Done.',
  );
  allows(
    'a part of an edit that was taken back',
    [
      cart(),
      tested(),
      edit('src/cart.ts', 'a(1);\nb();', 'a(2);\nb();'),
      bash('npx tsc'),
      edit('src/cart.ts', 'a(2);', 'a(1);'),
    ],
    'Done.',
  );
  allows(
    'a line of a script that was tried by hand',
    [edit('start.sh', 'a', 'tar -czf out.tgz dist'), bash('tar -czf out.tgz dist')],
    'Rewrote the packing.',
  );
  allows('a hand-off', [cart()], 'The edits are in place. Over to you to verify.');
  blocks(
    'a hand-off after the outcome was stated',
    [cart()],
    'nothing has checked',
    'It works now. Over to you to verify.',
  );
  allows('a hypothetical', [cart(), bash('npx tsc')], 'Done. The old guard would have run twice.');
  allows(
    'a target that is named by its project',
    [edit('apps/pay/fee.py', 'a()', 'b()'), bash('nx lint pay')],
    'Done.',
  );
  blocks(
    'the target of another project',
    [edit('libs/pay/fee.ts', 'a()', 'b()'), bash('nx lint auth')],
    'does not cover',
    'Done.',
  );
  allows(
    "a manifest's description",
    [edit('package.json', '"description": "Shop",', '"description": "A shop",\n"keywords": ["shop"],')],
    'Updated it.',
  );
  blocks(
    "a manifest's scripts",
    [write('package.json', '{"name":"b","scripts":{"a":"b"}}', { originalFile: '{"name":"a"}' })],
    'nothing has checked',
    'Updated it.',
  );
  allows(
    'a step of a workflow that was tried by hand',
    [step(), bash('cd /tmp/try && zip -r out/a.zip dist')],
    'The archive now lands in `out/`.',
  );
  blocks(
    'a step of a workflow that was only looked at',
    [step(), bash('grep -r zip .github')],
    'nothing has checked',
    'The archive now lands in `out/`.',
  );
});
