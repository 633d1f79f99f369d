import assert from 'node:assert/strict';
import { eventually, MOMENT_MS } from './eventually.js';
import { expandChecks, run, treeRow } from './workbench.js';

/** Waits until the Testing view describes a check in a way that matches. */
export async function hasState(check, pattern) {
  await run('workbench.view.testing.focus');
  await eventually(async () => {
    await expandChecks();
    assert.match(await treeRow(check).getAttribute('aria-label', { timeout: MOMENT_MS }), pattern);
  });
}

export async function turnOnContinuousRun(row) {
  await treeRow(row).hover();
  await treeRow(row)
    .getByLabel(/Turn on Continuous Run/i)
    .click();
  await treeRow(row)
    .getByLabel(/Turn off Continuous Run/i)
    .waitFor();
}
