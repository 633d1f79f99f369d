import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { bash, edit, jsonLines, prompt, say } from '../../hook/transcript/records.js';
import { runCli } from '../../support/programs.js';
import { writeFiles } from '../../support/scratch.js';
import { cursorLineIn, pathOf } from '../support/documents.js';
import { eventually, MOMENT_MS } from '../support/eventually.js';
import { openPlayground } from '../support/playground.js';
import { page, run, shows, takePicture, takePictures, vscode, webview } from '../support/workbench.js';

describe('the playground', () => {
  it('judges a closing message as it is typed', async () => {
    const playground = await openPlayground('Closing message', 'Everything is fixed.');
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
    const { document } = vscode.window.activeTextEditor;
    await run('workbench.action.focusActiveEditorGroup');
    await page.keyboard.type('x');
    await page.getByText('Cannot edit in read-only editor').first().waitFor();
    assert.equal(document.isDirty, false);
    await takePictures('bundled pack');
    await eventually(async () =>
      assert.ok((await run('vscode.executeDocumentSymbolProvider', document.uri)).length > 0),
    );
  });

  it('judges a message in the turn that the user describes', async () => {
    const playground = await openPlayground('Closing message', 'Everything is fixed.');
    const output = playground.locator('output');
    await shows(output, /^Blocked\s+In a turn that edited code/);
    await playground.getByLabel('Nothing edited').check();
    await shows(output, /^Allowed\s+In a turn that edited nothing/);
    await playground.getByLabel('No transcript').check();
    await shows(output, /^Blocked\s+By its wording alone/);
    await playground.getByLabel('These steps').check();
    await shows(output, /^Allowed[^]*supported\. npm test ran after the last edit/);
    await playground.getByLabel('Steps of the turn').fill('npm test');
    await shows(output, /^Not judged\s+Line 1 of the steps/);
    await playground.getByLabel('Steps of the turn').fill('edited src/cart.js\nfailed npm test');
    await shows(output, /^Blocked[^]*npm test failed/);
    await takePictures('a described turn');
    const scheme = await playground
      .getByLabel('No transcript')
      .evaluate((radio) => radio.computedStyleMap().get('color-scheme').toString());
    assert.equal(scheme, 'dark');
    await playground.getByLabel('Code edited').check();
    await shows(output, /In a turn that edited code/);
  });

  it('keeps what was typed when its page loads afresh', async () => {
    const before = await openPlayground('PowerShell', 'Remove-Item -Recurse src');
    await shows(before.locator('output'), /^Stopped/);
    await before.evaluate((body) => (body.dataset.old = 'yes'));
    await run('workbench.action.webview.reloadWebviewAction');
    await eventually(async () => {
      const after = await webview('Try the hook');
      assert.notEqual(await after.evaluate((body) => body.dataset.old), 'yes');
      assert.equal(await after.getByRole('textbox').inputValue({ timeout: MOMENT_MS }), 'Remove-Item -Recurse src');
      assert.match(await after.locator('output').innerText(), /^Stopped/);
    });
  });

  it('follows a pause', async () => {
    const hooks = (...args) => runCli(['hooks', ...args], { cwd: pathOf(''), env: process.env });
    const output = (await openPlayground('Shell command', 'git push --force origin main')).locator('output');
    await shows(output, /^Stopped/);
    hooks('pause', '1h');
    try {
      await shows(output, /^Allowed, because the hook is paused\s+After .*: stopped until a person approves/);
      await takePictures('paused');
    } finally {
      hooks('resume');
    }
    await shows(output, /^Stopped/);
  });

  it('judges a block in its own turn, and is not green once that is gone', async () => {
    const text = 'Done. Ran `npm test`: all 12 tests pass.';
    const records = [prompt(), edit(pathOf('src/cart.js')), bash('npm test', '', 1), say(text)].flat();
    const transcriptPath = join(process.env.HOME, 'blocked.jsonl');
    writeFiles(process.env.HOME, { 'blocked.jsonl': jsonLines(records.map((each) => ({ ...each, cwd: pathOf('') }))) });
    const block = { kind: 'message', event: 'Stop', rules: ['no-vibes'], text, transcriptPath, project: pathOf('') };
    await run('truthgate.tryBlock', { ...block, time: new Date().toISOString() });
    const playground = await webview('Try the hook');
    await shows(playground.locator('.bad'), /^Blocked\s+In the turn in which it was logged/);
    await takePictures('own turn');

    rmSync(transcriptPath);
    await playground.getByRole('textbox').press('Space');
    await shows(playground.locator('.doubtful'), /^Not judged against its turn/);
    assert.equal(await playground.locator('.good').count(), 0);
    await takePictures('lost turn');
    await playground.getByLabel('Code edited').check();
    await shows(playground.locator('output'), /^Blocked\s+In a turn that edited code/);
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
