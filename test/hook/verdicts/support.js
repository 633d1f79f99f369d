import assert from 'node:assert/strict';
import { eventFor } from '../../../server/src/hook/event.ts';
import { reviewTurn } from '../../../server/src/hook/review.ts';
import { transcriptOf } from '../../../server/src/hosts/claude/transcript/open.ts';
import { contextWith, JEST_PASS } from '../ledger/support.js';
import { bash, edit, PROJECT, prompt } from '../transcript/records.js';

export const cart = () => edit('src/cart.ts', 'return sum;', 'return sum + fee();');
export const tested = () => bash('npm test', JEST_PASS);
export const committed = () => bash('git commit -am "Add a fee"', '[cart 1a2b3c4] Add a fee');
export const pushed = () => bash('git push', '   1a2b3c4..5d6e7f8  cart -> cart');

export function review(turn, message) {
  const transcript = transcriptOf([prompt(), turn].flat(Infinity));
  return reviewTurn(eventFor('message', message, PROJECT), transcript, contextWith());
}

/** Each claim as "kind verdict", with a "!" where it blocks. */
export function verdicts(title, turn, message, expected) {
  it(title, () => {
    const shown = review(turn, message).claims.map(
      ({ kind, verdict, blocks }) => `${kind} ${verdict}${blocks ? '!' : ''}`,
    );
    assert.deepEqual(shown.sort(), expected.toSorted());
  });
}
