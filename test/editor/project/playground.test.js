import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { cursorLineIn, hasFindings, pathOf, replace } from '../support/documents.js';
import { installedHookOn, installHook, uninstallHook } from '../support/hook.js';
import { page, palette, pick, run, shows, type, vscode, webview } from '../support/workbench.js';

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

  it('tries rules that are off when asked to', async () => {
    const playground = await openPlayground('Closing message', "You're absolutely right! The loop starts at one.");
    await shows(playground.locator('output'), /^Allowed/);
    await playground.getByLabel('Include rules that are off').check();
    await shows(playground.locator('output'), /^Blocked[^]*no-sycophancy/);
    await playground.getByLabel('Include rules that are off').uncheck();
  });
});

describe('New Pack', () => {
  after(() => rmSync(pathOf('.claude'), { recursive: true, force: true }));

  it('leads to a house command being stopped: unsaved in the playground, and saved by the real hook', async () => {
    await installHook();
    await palette('New Pack');
    await pick('What should the hook learn?', 'Commands to stop');
    await pick('Whose pack is it?', 'my shop');
    await type('A name for the pack', 'house');
    await cursorLineIn(/\.claude\/truthgate\/packs\/destructive\/house\.txt$/);
    const pack = vscode.window.activeTextEditor.document;

    const playground = await openPlayground('Shell command', 'sudo tenantctl purge --all');
    await shows(playground.locator('output'), /^Allowed/);
    await replace(
      pack,
      pack.getText(),
      '# why: Drops every tenant.\n# match: tenantctl purge --all\n^tenantctl prune\n',
    );
    await hasFindings(pack, ['example-fails']);
    await replace(pack, 'prune', 'purge');
    await hasFindings(pack, []);
    await shows(playground.locator('output'), /^Stopped[^]*destructive\/house\.txt:3 Drops every tenant/);

    assert.equal(installedHookOn('tenantctl purge --all'), 'allow');
    await pack.save();
    assert.equal(installedHookOn('tenantctl purge --all'), 'deny');
    await uninstallHook();
  });
});

describe('the walkthrough', () => {
  it('has steps whose buttons work', async () => {
    await run('workbench.action.openWalkthrough', 'truthgate.truthgate#start');
    await page.locator('.getting-started-step', { hasText: 'Try the hook' }).click();
    await page.locator('.getting-started-step').getByRole('button', { name: 'Try the Hook', exact: true }).click();
    await shows(await webview('Try the hook'), /Closing message/);
  });
});
