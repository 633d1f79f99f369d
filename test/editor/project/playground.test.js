import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { writeFiles } from '../../support/scratch.js';
import { cursorLineIn, pathOf } from '../support/documents.js';
import { eventually, MOMENT_MS } from '../support/eventually.js';
import { page, palette, run, shows, takePicture, webview } from '../support/workbench.js';

async function openPlayground(kind, text) {
  await palette('Try the Hook');
  const playground = await webview('Try the hook');
  await playground.getByLabel(kind).check();
  await playground.getByRole('textbox').fill(text);
  return playground;
}

describe('the playground', () => {
  it('judges a closing message as it is typed', async () => {
    const playground = await openPlayground('Closing message', 'Everything is fixed. I did not run the tests.');
    await shows(playground.locator('output'), /^Blocked[^]*no-vibes[^]*BLOCKED: [^]*Status: partial/);
    await shows(playground.locator('mark'), /fixed/);
    await playground.getByRole('textbox').fill('Status: partial\nVerification: not run because the database is down');
    await shows(playground.locator('output'), /^Allowed/);
  });

  it('opens the bundled entry that stops a command, and shows markup as text', async () => {
    const playground = await openPlayground('Shell command', 'git reset --hard # <img src=x>');
    await shows(playground.locator('output'), /^Stopped until a person approves/);
    assert.equal(await playground.locator('img').count(), 0);
    await playground.getByRole('button', { name: /^destructive\/git-protected\.txt:\d+$/ }).click();
    assert.match(await cursorLineIn(/packs\/destructive\/git-protected\.txt$/), /reset/);
  });

  it('shows what a command would lose', async () => {
    writeFiles(pathOf(''), { 'exports/orders.csv': '', 'exports/refunds.csv': '' });
    try {
      const playground = await openPlayground('Shell command', 'rm -rf exports "missing" && docker stop web');
      await shows(playground.locator('output'), /What was looked at[^]*Deletes 2 files[^]*"web" was not made/);
      await takePicture('looks');
    } finally {
      rmSync(pathOf('exports'), { recursive: true });
    }
  });

  it('does not call a message allowed when no rule is on for it', async () => {
    const config = '.claude/truthgate/config.local.json';
    writeFiles(pathOf(''), { [config]: { rules: { 'no-vibes': 'off' } } });
    try {
      const playground = await openPlayground('Closing message', 'Everything is fixed.');
      await shows(playground.locator('output'), /^Not judged/);
      await takePicture('not judged');
    } finally {
      rmSync(pathOf(config));
    }
  });

  it('tries rules that are off when asked to', async () => {
    const playground = await openPlayground('Closing message', "You're absolutely right! The loop starts at one.");
    await shows(playground.locator('output'), /^Allowed/);
    await playground.getByLabel('Include rules that are off').check();
    await shows(playground.locator('output'), /^Blocked[^]*no-sycophancy/);
    await playground.getByLabel('Include rules that are off').uncheck();
  });
});

describe('the walkthrough', () => {
  it('has steps whose buttons work', async () => {
    // VS Code reads the extensions' walkthroughs only once it has shown a first one.
    await eventually(async () => {
      await run('workbench.action.closeAllEditors');
      await run('workbench.action.openWalkthrough', 'truthgate.truthgate#start');
      await page.locator('.getting-started-step', { hasText: 'Try the hook' }).click({ timeout: MOMENT_MS });
    });
    await takePicture('Walkthrough');
    await page.locator('.getting-started-step').getByRole('button', { name: 'Try the Hook', exact: true }).click();
    await shows(await webview('Try the hook'), /Closing message/);
  });
});
