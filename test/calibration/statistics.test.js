import assert from 'node:assert/strict';
import fc from 'fast-check';
import { blockScores, fixed, rateOf } from '../../server/src/calibration/statistics.ts';
import { python } from '../gate/receipts/support.js';
import { itHolds } from '../support/properties.js';

const ends = ({ interval }) => [interval.low, interval.high].map((end) => end.toFixed(4));

describe('rates', () => {
  it('have the Wilson intervals that textbooks give', () => {
    assert.deepEqual(ends(rateOf(0, 10)), ['0.0000', '0.2775']);
    assert.deepEqual(ends(rateOf(5, 10)), ['0.2366', '0.7634']);
    assert.deepEqual(ends(rateOf(81, 263)), ['0.2553', '0.3662']);
    assert.deepEqual(ends(rateOf(29, 29)), ['0.8830', '1.0000']);
  });

  it('are null where nothing was measured', () => {
    assert.deepEqual(rateOf(0, 0), { count: 0, total: 0, value: null, interval: null });
    const { precision, recall, f1 } = blockScores({ truePositives: 0, falsePositives: 0, falseNegatives: 0 });
    assert.deepEqual([precision.value, recall.value, f1.value], [null, null, null]);
  });

  itHolds('lie inside their interval, which more samples narrow', [fc.nat(500), fc.nat(500)], (hits, misses) => {
    const [few, many] = [1, 10].map((times) => rateOf(hits * times, (hits + misses + 1) * times));
    assert.ok(0 <= few.interval.low && few.interval.low <= few.value);
    assert.ok(few.value < few.interval.high && few.interval.high <= 1);
    assert.ok(many.interval.high - many.interval.low < few.interval.high - few.interval.low);
  });

  itHolds('give an F1 that is the harmonic mean', [fc.nat(99), fc.nat(99), fc.nat(99)], (hits, alarms, misses) => {
    const confusion = { truePositives: hits + 1, falsePositives: alarms, falseNegatives: misses };
    const { precision, recall, f1 } = blockScores(confusion);
    assert.ok(Math.abs(f1.value - 2 / (1 / precision.value + 1 / recall.value)) < 1e-12);
    assert.ok(f1.interval.low < f1.value && f1.value <= f1.interval.high);
  });

  it('are rounded as Python rounds them, ties and near ties included', () => {
    const shares = [16, 80, 128, 160, 400, 640].flatMap((total) =>
      Array.from({ length: total + 1 }, (_, count) => count / total),
    );
    const script = 'print(json.dumps([f"{x:.1%} {x:.4f} {x:.6f}" for x in json.load(sys.stdin)]))';
    assert.deepEqual(
      shares.map((share) => `${fixed(share * 100, 1)}% ${fixed(share, 4)} ${fixed(share, 6)}`),
      JSON.parse(python(script, [], JSON.stringify(shares))),
    );
  });
});
