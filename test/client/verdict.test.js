import assert from 'node:assert/strict';
import { verdictOf } from '../../client/src/prove/verdict.ts';

const HEADLINES = { 0: 'PROVED', 2: 'FAIL', 3: 'UNVERIFIED', 4: 'NOT PROVED' };

const run = (exitCode, ...kinds) => ({
  stale: false,
  report: { exitCode, summary: `${HEADLINES[exitCode]}: counts`, findings: kinds.map((kind) => ({ kind })) },
});

describe("the status item's verdict on a change", () => {
  for (const [title, runs, specs, expected] of [
    ['no report yet', [], 1, undefined],
    ['ranges that were all noticed', [run(0, 'pinned', 'covered')], 1, 'change PROVED'],
    ['an inconclusive range', [run(0, 'pinned'), run(0, 'inconclusive')], 2, 'change PARTLY PROVED'],
    ['a spec that waits or could not run', [run(0, 'pinned')], 2, 'change PARTLY PROVED'],
    ['no changed source', [run(0)], 1, 'nothing to prove'],
    ['nothing but waivers', [run(0, 'waiver')], 1, 'change waived'],
    ['a waiver among pinned ranges', [run(0, 'pinned', 'waiver')], 1, 'change PROVED with waivers'],
    ['several verdicts', [run(3), run(4, 'weakened'), run(2), run(0, 'pinned')], 4, 'change NOT PROVED'],
    ['one stale run of two', [run(0, 'pinned'), { ...run(0), stale: true }], 2, 'change PROVED (stale)'],
  ]) {
    it(`is ${expected ?? 'absent'} for ${title}`, () => assert.equal(verdictOf(runs, specs), expected));
  }
});
