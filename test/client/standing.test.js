import assert from 'node:assert/strict';
import { headlineOf, standingOf, summaryOf } from '../../client/src/gate/standing.ts';

const check = (verdict, control = 'skipped', stale = false) => ({ enabled: true, stale, result: { verdict, control } });
const stale = (known) => ({ ...known, stale: true });
const spec = (...checks) => ({ checks });

const PASSED = check('verified', 'caught');
const WEAK = check('verified', 'weak');
const FAILED = check('failed');
const NOT_RUN = { enabled: true, stale: false };
const BROKEN = { checks: [NOT_RUN], fault: { message: 'a mistake', stale: false } };

describe('what results add up to', () => {
  for (const [specs, headline, icon] of [
    [[spec(PASSED, { enabled: false })], 'PASS', 'pass'],
    [[spec(PASSED, { ...FAILED, enabled: false })], 'PASS', 'pass'],
    [[spec(PASSED, stale(PASSED))], 'PASS (stale)', 'history'],
    [[spec(PASSED, WEAK)], 'PASS (1 weak)', 'warning'],
    [[spec(check('verified', 'inconclusive'))], 'PASS (1 inconclusive)', 'pass'],
    [[spec(PASSED), spec(NOT_RUN)], 'PASS (1 of 2 specs)', 'circle-large-outline'],
    [[spec(PASSED, NOT_RUN)], 'PARTIAL (1 of 2 checks)', 'circle-large-outline'],
    [[spec(PASSED), BROKEN], 'UNVERIFIED', 'question'],
    [[spec(FAILED, check('unverified')), BROKEN], 'FAIL', 'error'],
    [[spec(PASSED, stale(FAILED))], 'FAIL (stale)', 'history'],
    [[spec(FAILED, stale(check('fail_constant')))], 'FAIL', 'error'],
    [[spec(FAILED), spec(check('fail_constant', 'survived'))], 'FAIL_CONSTANT', 'circle-slash'],
  ]) {
    it(`is ${headline}`, () => {
      const standing = standingOf(specs);
      assert.deepEqual([headlineOf(standing), standing.icon], [headline, icon]);
    });
  }

  it('is nothing before a run', () => assert.equal(standingOf([spec(NOT_RUN), spec()]), undefined));

  it('counts every enabled check of a spec', () => {
    assert.equal(summaryOf(spec(PASSED, WEAK, FAILED, NOT_RUN)), 'FAIL: 1 failed, 2 verified (1 weak), 1 not run');
    assert.equal(summaryOf(spec(stale(PASSED))), 'PASS (stale): 1 verified');
  });
});
