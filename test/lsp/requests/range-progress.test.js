import assert from 'node:assert/strict';
import { RangeProgress } from '../../../server/src/lsp/requests/range-progress.ts';

const LINES = { file: 'a.js', line: 3, endLine: 3 };

/** What holds for the line after each of these outcomes, when so many ranges were planned on it. */
function kindsAfter(planned, outcomes) {
  const progress = new RangeProgress();
  progress.plan([{ ...LINES, line: 2, endLine: 2 }, ...Array(planned).fill(LINES)]);
  return outcomes.map((outcome) =>
    progress
      .decide({ ...LINES, outcome, detail: '' })
      .map(({ kind }) => kind)
      .join(' '),
  );
}

describe('the ranges of a running proof', () => {
  it('gives a range the last word on it', () => {
    assert.deepEqual(kindsAfter(1, ['pinned', 'unnoticed']), ['pinned', 'unnoticed']);
  });

  it('keeps a shared line pending until each range is decided, and loses no outcome', () => {
    assert.deepEqual(kindsAfter(2, ['unnoticed', 'pinned']), ['unnoticed pending', 'unnoticed pinned']);
  });

  it('makes a shared line pending again when its ranges are decided anew', () => {
    const kinds = kindsAfter(2, ['unnoticed', 'pinned', 'pinned', 'covered']);
    assert.deepEqual(kinds.slice(2), ['pinned pending', 'pinned covered']);
  });

  it('takes an outcome for lines that were not planned', () => {
    assert.deepEqual(kindsAfter(0, ['inconclusive']), ['inconclusive']);
  });
});
