import assert from 'node:assert/strict';
import { join } from 'node:path';
import { command, PYTHON, verifyChecks } from '../gate/support.js';
import { ROOT } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';

const ENDING = ' (exit 1, but expected exit 0)';
const SUITE = `describe('cart', () => {
  it('adds', () => { throw new Error('one: two'); });
  describe('fees', () => { it('heavy parcel', () => { throw new Error(); }); });
  it('passes', () => {});
});`;

async function detailOf(check, files) {
  const [{ detail }] = await verifyChecks(scratchFolder(files), [check], { controls: false });
  return detail;
}
const detailFor = (output, fields) => detailOf(command('cat output; exit 1', fields), { output });

describe("a failed check's detail", () => {
  const mocha = `node ${join(ROOT, 'node_modules/mocha/bin/mocha.js')} --color suite.js`;
  for (const [run, names] of [
    ['node --test --test-reporter=tap node.js', '"adds" and "heavy parcel"'],
    ['node --test --test-reporter=spec node.js', '"adds" and "heavy parcel"'],
    [mocha, '"cart adds" and "cart fees heavy parcel"'],
    [`${mocha} -R dot`, '"cart adds" and "cart fees heavy parcel"'],
    [`${PYTHON} -B -m unittest`, '"test_heavy \\(.*\\)" and "test_adds \\(.*\\)"'],
  ]) {
    it(`names the tests of a real ${run.replace(/\S*\//g, '')}`, async () => {
      const detail = await detailOf(run, {
        'suite.js': SUITE,
        'node.js': `const { describe, it } = require('node:test');\n${SUITE}`,
        'test_cart.py': `import unittest
class Cart(unittest.TestCase):
    def test_adds(self): self.fail()
    def test_heavy(self): raise KeyError`,
      });
      assert.match(detail, new RegExp(`^2 tests failed: ${names} \\(exit [12], but expected exit 0\\)$`));
    });
  }

  for (const [runner, output, expected] of [
    [
      'Jest',
      'FAIL a.test.js\n  cart\n    ✕ adds (4 ms)\n  ● cart › adds\nTest Suites: 1 failed, 1 total\nTests:       1 failed, 1 passed, 2 total',
      '1 test failed: "cart › adds"',
    ],
    [
      'Vitest',
      '   × cart > adds 8ms\n⎯⎯⎯ Failed Tests 1 ⎯⎯⎯\n FAIL  a.test.js > cart > adds\n Test Files  1 failed (1)\n      Tests  1 failed | 1 passed (2)',
      '1 test failed: "a.test.js > cart > adds"',
    ],
    [
      'pytest',
      'FAILED t.py::test_fee[a - b] - AssertionError: no\nERROR t.py::test_db - KeyError\n=== 1 failed, 3 passed, 1 error in 0.02s ===',
      '2 tests failed: "t.py::test_fee[a - b]" and "t.py::test_db"',
    ],
    [
      'Go',
      '--- FAIL: TestAdds (0.00s)\n--- FAIL: TestFees (0.00s)\n    --- FAIL: TestFees/heavy (0.00s)\nFAIL\nFAIL\tshop\t0.005s',
      '2 tests failed: "TestAdds" and "TestFees/heavy"',
    ],
    [
      'Cargo, with two targets',
      'test a::adds ... FAILED\ntest result: FAILED. 7 passed; 1 failed; 0 ignored\nheavy --- FAILED\ntest result: FAILED. 0 passed; 1 failed; 0 ignored',
      '2 tests failed: "a::adds" and "heavy"',
    ],
    [
      'Maven',
      '[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.1 s <<< FAILURE! -- in CartTest\n[ERROR] CartTest.adds -- Time elapsed: 0.01 s <<< FAILURE!\n[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 0',
      '1 test failed: "CartTest.adds"',
    ],
    [
      'Minitest',
      '  1) Failure:\nCartTest#test_adds [t.rb:3]:\n  2) Error:\nCartTest#test_heavy:\n2 runs, 1 assertions, 1 failures, 1 errors, 0 skips',
      '2 tests failed: "CartTest#test_adds" and "CartTest#test_heavy"',
    ],
    [
      'RSpec',
      'Pending:\n  1) Cart waits\nFailures:\n  1) Cart adds\n3 examples, 1 failure, 1 pending',
      '1 test failed: "Cart adds"',
    ],
    [
      'CTest',
      '50% tests passed, 1 tests failed out of 2\nThe following tests FAILED:\n\t  1 - adds (Failed)',
      '1 test failed: "adds"',
    ],
  ]) {
    it(`names the tests of ${runner}`, async () => assert.equal(await detailFor(output), expected + ENDING));
  }

  it('names no test where a linter or a compiler failed', async () => {
    for (const output of ['a.js\n  1:1  error  no-undef\n✖ 1 problem (1 error, 0 warnings)', '1) Install it\n× bad']) {
      assert.equal(await detailFor(output), 'exit 1, but expected exit 0');
    }
  });

  it('finds names at both ends of a long output, and says when it may have missed some', async () => {
    const output = `--- FAIL: TestFirst (0s)\n${'a line of a log\n'.repeat(400_000)}--- FAIL: TestLast (0s)\n`;
    assert.equal(await detailFor(output), `at least 2 tests failed: "TestFirst" and "TestLast"${ENDING}`);
  });

  it('masks a secret in a name', async () => {
    const detail = await detailFor('not ok 1 - logs in with correct-horse', { env: [['API_TOKEN', 'correct-horse']] });
    assert.equal(detail, `1 test failed: "logs in with [masked]"${ENDING}`);
  });
});
