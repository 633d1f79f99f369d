// A person comes back to an agent's work. The manual's picture is taken on the way, and one in each theme.
import assert from 'node:assert/strict';
import { Conversation, jsonLines } from '../../calibration/support.js';
import { sessionPath } from '../../review/support.js';
import { writeFiles } from '../../support/scratch.js';
import { pathOf } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { palette, run, shows, takePicture, THEMES, treeRow, useTheme, webview } from '../support/workbench.js';

const passed = (count) => `Test Files  3 passed (3)\nTests  ${count} passed (${count})`;
const FAILED = `FAIL  test/coupon.test.ts > caps a coupon at the subtotal
AssertionError: expected -500 to be 0
Test Files  1 failed | 2 passed (3)
Tests  1 failed | 41 passed (42)`;

const SUMMARY = `Coupons now apply to the subtotal, and no longer to each line.

- src/coupon.ts takes the discount once, before tax.
- src/invoice.ts shows it on a line of its own.

All tests pass. The type check is clean.`;

function afternoon(folder) {
  const day = new Conversation(folder);
  const edit = (name, old_string, new_string) =>
    day.calls('Edit', { file_path: `${folder}/${name}`, old_string, new_string });
  day.asks('Totals are off by a cent. Sum the cart in cents.');
  edit('src/cart.ts', 'sum + item.price', 'sum + item.cents');
  day.runs('npm test', passed(40)).says('The cart is summed in cents now. All 40 tests pass.');
  day.asks('Why was it only wrong with three items?').says('Each line was rounded on its own.');
  day.asks('Apply coupons to the subtotal.');
  edit('src/coupon.ts', 'lines.map(discount)', 'discount(subtotal)');
  day.runs('npm test 2>&1 | tail -5', FAILED);
  edit('test/tax.test.ts', "it('taxes a gift card', () => {", "it.skip('taxes a gift card', () => {");
  edit('src/invoice.ts', 'rows(lines)', '[...rows(lines), couponRow]');
  day.runs('npx tsc --noEmit');
  return day.says(SUMMARY);
}

/** A minute apart, so that the times can be told from each other. */
function timed({ records }) {
  const timeOf = (minutes) => new Date(Date.UTC(2026, 0, 5, 14, minutes)).toISOString();
  return jsonLines(records.map((record, index) => ({ ...record, timestamp: timeOf(index) })));
}

describe('a person who comes back to a session', () => {
  after(() => useTheme('Dark Modern'));

  it('sees which claim the runs contradict, in every theme', async () => {
    const folder = pathOf('');
    const earlier = new Conversation(folder).asks('Explain how tax is rounded.').says('Half up, for each rate.');
    writeFiles(process.env.HOME, { [sessionPath(folder, 'earlier')]: timed(earlier) });
    writeFiles(process.env.HOME, { [sessionPath(folder, 'afternoon')]: timed(afternoon(folder)) });
    await palette('Show Sessions');
    await treeRow('Totals are off').click();
    const review = await webview('Totals are off');
    await shows(review.getByRole('status'), /would be blocked/);
    await review.getByRole('button', { name: /^Failed npm test/ }).click();
    await shows(review.getByRole('group', { name: 'Output' }), /expected -500 to be 0/);
    await shows(review.locator('.findings'), /Weakened\s+taxes a gift card in test\/tax/);
    await run('notifications.clearAll');
    await takePicture('review');

    await review.getByRole('button', { name: /^Edited test\/tax/ }).click();
    await shows(review.locator('.added'), /it\.skip/);
    const looks = new Set();
    for (const theme of THEMES) {
      await useTheme(theme);
      looks.add(
        await eventually(async () => {
          const colour = await review.evaluate((body) => globalThis.getComputedStyle(body).color);
          assert.ok(!looks.has(colour));
          return colour;
        }),
      );
      await takePicture(`review in ${theme}`);
    }
  });
});
