// What a new user does in examples/. The manual's pictures are taken on the way.
import assert from 'node:assert/strict';
import { cursorLineIn, findingsIn, hasFindings, open, placeCursor, replace } from '../support/documents.js';
import { eventually, MOMENT_MS } from '../support/eventually.js';
import { installedHookOn, installHook } from '../support/hook.js';
import {
  expandChecks,
  hover,
  notification,
  page,
  palette,
  pick,
  run,
  shows,
  statusItem,
  takePicture,
  type,
  vscode,
  webview,
} from '../support/workbench.js';

const HOUSE_PACK = `# why: Drops every tenant's data.
# match: tenantctl purge --all
# no-match: tenantctl purge --help
^tenantctl purge .*--all
`;

const sorted = (findings) => findings.toSorted((a, b) => a.range.start.compareTo(b.range.start));

/** Takes the first entry of the Quick Fix menu, on the last finding. */
async function fixLastFinding(spec) {
  const findings = sorted(findingsIn(spec));
  const { start } = findings.at(-1).range;
  vscode.window.activeTextEditor.selection = new vscode.Selection(start, start);
  await run('workbench.action.focusActiveEditorGroup');
  // The light bulb's own request can displace this one.
  await eventually(async () => {
    await run('editor.action.quickFix');
    await page.locator('.action-widget .monaco-list-row.focused').waitFor({ timeout: MOMENT_MS });
  });
  await takePicture(`quick fix ${findings.length}`);
  await run('acceptSelectedCodeAction');
  await eventually(() => assert.equal(findingsIn(spec).length, findings.length - 1));
}

describe('a new user', () => {
  it('turns vacuous.yaml into a sound spec by quick fixes alone', async () => {
    const spec = await open('vacuous.yaml');
    await eventually(() => assert.equal(findingsIn(spec).length, 7));
    await run('workbench.action.closeSidebar');
    await run('workbench.panel.markers.view.focus');
    await placeCursor(spec, "regex: 'MIT|");
    await hover(/matches every file, even an empty one/);
    await takePicture('finding');
    await page.keyboard.press('Escape');
    await run('workbench.action.closePanel');

    for (let left = 7; left > 2; left--) await fixLastFinding(spec);
    await palette('Verify');
    await notification(/vacuous\.yaml: FAIL_CONSTANT/);
    await run('notifications.clearAll');
    await run('notifications.hideList');
    await run('workbench.view.testing.focus');
    await eventually(async () => {
      await expandChecks();
      await page.locator('.test-explorer').getByText('source parses').waitFor({ timeout: MOMENT_MS });
    });
    await run('editorScroll', { to: 'up', by: 'editor' });
    await takePicture('verify');

    await open('vacuous.yaml');
    for (let left = 2; left > 0; left--) await fixLastFinding(spec);
    await palette('Verify');
    await notification(/vacuous\.yaml: PASS/);
    await shows(statusItem, /PASS/);
  });

  it('writes a pack for a house command, and sees it stop that command', async () => {
    await run('workbench.action.closeSidebar');
    await installHook();
    await run('notifications.clearAll');
    await run('notifications.hideList');
    await palette('New Pack');
    await pick('What should the hook learn?', 'Commands to stop');
    await pick('Whose pack is it?', 'examples');
    await type('A name for the pack', 'house');
    await cursorLineIn(/\.claude\/truthgate\/packs\/destructive\/house\.txt$/);
    const pack = vscode.window.activeTextEditor.document;
    await takePicture('new pack');

    await palette('Try the Hook');
    const playground = await webview('Try the hook');
    await playground.getByRole('textbox').fill('cd ops && sudo tenantctl purge --region eu --all');
    await shows(playground.locator('output'), /^Allowed/);
    await replace(pack, pack.getText(), HOUSE_PACK.replace('^tenantctl purge', '^tenantctl prune'));
    await hasFindings(pack, ['example-fails']);
    await replace(pack, 'prune', 'purge');
    await hasFindings(pack, []);
    await shows(playground.locator('output'), /^Stopped[^]*destructive\/house\.txt:4 Drops every tenant/);
    await takePicture('playground');

    assert.equal(installedHookOn('tenantctl purge --all'), 'allow');
    await pack.save();
    assert.equal(installedHookOn('tenantctl purge --all'), 'deny');
  });
});
