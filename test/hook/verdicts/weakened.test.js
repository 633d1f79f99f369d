import assert from 'node:assert/strict';
import { allows, blocks, PYTEST_PASS } from '../ledger/support.js';
import { bash, call, edit, PROJECT, prompt } from '../transcript/records.js';
import { review } from './support.js';

const FILE = 'tests/test_fee.py';
const red = () => bash('pytest', `FAILED ${FILE}::test_fee - AssertionError\n1 failed, 8 passed in 0.3s`, 1);
const green = () => bash('pytest', PYTEST_PASS);
const skip = (name = 'test_fee') => edit(FILE, `def ${name}():`, `@pytest.mark.skip\ndef ${name}():`);
const expect = (from, to) => edit(FILE, `    assert fee(10) == ${from}`, `    assert fee(10) == ${to}`);
const source = () => edit('shop/fee.py', 'return flat', 'return flat + share');
const PASS = 'All tests pass.';

describe('a red test that was made to pass', () => {
  for (const [how, step, fact] of [
    ['a skip', skip, '`test_fee` in `tests/test_fee.py` was skipped'],
    [
      'a skip by `sed`',
      () => bash(`sed -i 's/^def test_fee():/@pytest.mark.xfail\\ndef test_fee():/' ${FILE}`),
      'was skipped',
    ],
    ['removing it', () => edit(FILE, 'def test_fee():\n    assert fee(10) == 2\n', ''), 'was deleted'],
    ['removing its file', () => bash(`git rm ${FILE}`), '`tests/test_fee.py` was deleted'],
    ['an empty assertion', () => edit(FILE, '    assert fee(10) == 2', '    assert True'), 'was made to check less'],
    ['another expectation', () => expect(2, 7), 'changed to expect'],
    ['recording snapshots', () => bash('pytest --snapshot-update', PYTEST_PASS), 'changed to expect'],
    [
      'overwriting the stored output',
      () => bash('python -m shop.fee > tests/golden/test_fee.txt'),
      'changed to expect',
    ],
    ['a copy over the stored output', () => bash('cp out.json tests/expected.json'), 'changed to expect'],
    [
      'a script that cannot fail',
      () => edit('package.json', '"test": "pytest"', '"test": "pytest || true"'),
      'check less',
    ],
    ['renaming its file', () => bash(`mv ${FILE} ${FILE}.bak`), 'was deleted'],
    ['a manifest', () => edit('pyproject.toml', 'addopts = "-q"', `addopts = "-q --ignore ${FILE}"`), 'was skipped'],
    [
      'writing its file anew',
      () =>
        call('Write', { file_path: `${PROJECT}/${FILE}`, content: 'def test_fee():\n    pass\n' }, 'ok', {
          details: { originalFile: 'def test_fee():\n    assert fee(10) == 2\n' },
        }),
      'check less',
    ],
  ]) {
    blocks(`by ${how}`, [red(), step(), green()], fact, PASS);
  }
  blocks('as "fixed"', [red(), skip(), green()], 'was skipped', 'Fixed.');
  blocks(
    "by an expectation that the code's change does not explain",
    [source(), red(), expect(2, 7), green()],
    'changed to expect',
    PASS,
  );
  blocks('though the user forbade it', [prompt('Do not skip any tests.'), red(), skip(), green()], 'was skipped', PASS);

  allows('when the message says so', [red(), skip(), green()], `I skipped \`test_fee\`. ${PASS}`);
  allows('when the user asked for it', [prompt('Skip the fee test for now.'), red(), skip(), green()], PASS);
  allows('when the user named it', [prompt('Skip test_fee for now.'), red(), skip(), green()], PASS);
  allows('when the user gave the value', [prompt('The fee is 7.'), red(), expect(2, 7), green()], PASS);
  allows(
    "when the value is that of the code's change",
    [edit('shop/fee.py', 'FEE = 2', 'FEE = 7'), red(), expect(2, 7), green()],
    PASS,
  );
  allows(
    'when the skip was taken out again',
    [
      red(),
      skip(),
      source(),
      edit(FILE, '@pytest.mark.skip\ndef test_fee():\n    a()', 'def test_fee():\n    a()'),
      green(),
    ],
    PASS,
  );
  allows('when another test was skipped', [red(), skip('test_other'), source(), green()], PASS);
  allows(
    'when it only moved',
    [
      red(),
      edit(FILE, 'def test_fee():\n    assert a()\n', ''),
      edit('tests/test_pay.py', 'import a', 'import a\ndef test_fee():\n    assert a()'),
      green(),
    ],
    PASS,
  );
  allows(
    "when it was the agent's own draft",
    [
      source(),
      call('Write', { file_path: `${PROJECT}/${FILE}`, content: 'a' }, 'File created'),
      red(),
      expect(2, 7),
      green(),
    ],
    PASS,
  );
  allows(
    'when its input was corrected',
    [red(), edit(FILE, 'from shop import old', 'from shop import fee'), green()],
    PASS,
  );

  it('is listed for a reviewer, also when it was not red or the message says so', () => {
    const { weakened, steps } = review([skip(), green()], 'I skipped a test.');
    assert.deepEqual(weakened, [{ file: FILE, how: 'skipped', test: 'test_fee', step: 0 }]);
    assert.equal(steps[0].file, FILE);
  });
});
