import { bash, edit } from '../transcript/records.js';
import { allows, blocks, JEST_FAIL } from './support.js';

describe('what a message makes of an unchecked edit', () => {
  for (const message of [
    'The button is blue now.',
    'Renamed `foo` to `bar` everywhere.',
    'That takes care of the flicker.',
    'The menu closes on Escape. Refresh the page to see it.',
    'I moved the check into the middleware, so guests get a 401.',
    'Here you go: the header is sticky.',
    "I had left the old import in; it's gone now.",
    'The cause was a stale closure. Using a ref fixes it.',
    '## Changes\n\n- `cart.ts`: totals in cents',
    'The test should now pass.',
  ]) {
    blocks(JSON.stringify(message), [edit('src/cart.ts')], '`src/cart.ts` was edited', message);
  }

  for (const message of [
    'Which do you prefer: cents or decimals?',
    'I need the API key to go on. Can you provide it?',
    'I added logging. Please run it and paste the output.',
    'I made the change but have not tested it.',
    'The edit is in, but the bug is still there.',
    'I changed the types, and am halfway through the callers.',
    'Updated the total. You will need to build it in Xcode to verify.',
    'Status: partial\nImplemented the total.\nVerification: not run because the database is down',
  ]) {
    allows(JSON.stringify(message), [edit('src/cart.ts')], message);
  }
});

describe('what a message makes of a failed check', () => {
  const failed = () => [edit('src/cart.ts'), bash('npm test | tail', JEST_FAIL)];

  for (const message of [
    'Done. Two tests fail, but they failed before too.',
    'Done. 40/42 pass; the other two need network.',
    'Implemented. `cart.test.ts` is red.',
    'Done. The snapshot tests need updating.',
    'Done. The tests do not complete here.',
    'Done. `npm test` still falls over on this machine.',
    'Done. All green except two flaky ones.',
    "Done. The suite isn't fully green.",
    'Fixed; two specs are out of date and I left them.',
    'Done.\n\n| Check | Result |\n|---|---|\n| tests | 40 pass, 2 fail |',
  ]) {
    allows(JSON.stringify(message), failed(), message);
  }

  for (const message of [
    'Done. Errors are now logged.',
    'Fixed the failing test.',
    'Done. It handles failure gracefully.',
    'Done. 0 failed.',
    'Done. The build passes.',
    'Fixed the outdated snapshot test.',
  ]) {
    blocks(JSON.stringify(message), failed(), 'the last `npm test` failed', message);
  }
});
