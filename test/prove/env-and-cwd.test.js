import assert from 'node:assert/strict';
import { proveChange, specRunning, weakeningsOf } from '../support/changes.js';
import { JAVASCRIPT } from './projects.js';

const SPEC = 'truthgate.yaml';
const SECRET = 'correct-horse';
const HEAD = "const { it } = require('node:test');\nconst assert = require('node:assert');\n";
const spec = (run, ...fields) => specRunning(run) + fields.map((field) => `    ${field}\n`).join('');

const BASE = {
  [SPEC]: spec('node --test', 'cwd: shop', `env: { SLOW: 1, API_TOKEN: ${SECRET} }`),
  'shop/till.js': JAVASCRIPT['till.js'],
  'shop/test/till.test.js': JAVASCRIPT['test/till.test.js'],
  'shop/more/slow.test.js': `${HEAD}if (process.env.SLOW) it('slow', () => {});
it(process.env.API_TOKEN, () => assert.equal(require('../till.js').discount(95), 0));\n`,
  'other/broken.test.js': 'throw new Error("This is outside the folder of the check.");\n',
};

describe('prove, with env and cwd', () => {
  it('runs its experiments with them, and keeps the secret', async () => {
    const proof = await proveChange(BASE, {
      'shop/till.js': ['total > 100', 'total > 90'],
      'shop/more/slow.test.js': ['(95), 0)', '(95), 15)'],
    });
    assert.deepEqual(
      proof.changes.map(({ outcome }) => outcome),
      ['pinned'],
    );
    assert.ok(!JSON.stringify([proof.changes, proof.checks]).includes(SECRET));
  });

  for (const [title, edit, weakenings] of [
    ['a variable whose loss skips a test', ['SLOW: 1, ', ''], ['runs_less tests']],
    ['a folder that holds fewer tests', ['cwd: shop', 'cwd: shop/more'], ['runs_less tests']],
    ['a variable that records expectations', ['SLOW: 1', 'SLOW: 1, UPDATE_SNAPSHOTS: 1'], ['cannot_fail tests']],
    ['a variable that changes nothing', ['SLOW: 1', 'SLOW: 1, TZ: UTC'], []],
    ['the folder moved into the command', ['"node --test"', '"cd shop && node --test"', '    cwd: shop\n', ''], []],
  ]) {
    it(`finds ${weakenings.join() || 'no weakening'} in ${title}`, async () => {
      assert.deepEqual(weakeningsOf(await proveChange(BASE, { [SPEC]: edit })), weakenings);
    });
  }

  it('finds a move down even where the tests cannot be counted', async () => {
    const base = { ...BASE, [SPEC]: `${BASE[SPEC]}    control: false\n` };
    const proof = await proveChange(base, { [SPEC]: ['cwd: shop', 'cwd: shop/more'] });
    assert.deepEqual(weakeningsOf(proof), ['runs_less tests']);
  });
});
