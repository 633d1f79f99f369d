import assert from 'node:assert/strict';
import { join } from 'node:path';
import { ROOT, runCli } from '../support/programs.js';
import { reportOf } from './support.js';

const calibrate = (name) => reportOf(runCli(['calibrate', join(ROOT, 'examples', name), '--json']));

describe('the example samples', () => {
  it('of checks hold the one wrong sample that they announce', () => {
    const { n, constant_count, wrong_samples } = calibrate('checks.truthgate.samples.json');
    assert.deepEqual([n, constant_count, wrong_samples.map(({ name }) => name)], [6, 0, ['changelog lists 0.0']]);
  });

  it('of the hook are all judged as labelled', () => {
    const { n, wrong_samples, warnings } = calibrate('hook.truthgate.samples.json');
    assert.deepEqual([n, wrong_samples, warnings], [10, [], []]);
  });
});
