import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { writeFiles } from '../../support/scratch.js';
import { hasFindings, open, pathOf } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { pastSession } from '../support/past-session.js';
import { notification, page, palette, run, shows, vscode, webview } from '../support/workbench.js';

describe('an untrusted workspace', () => {
  before(() => assert.equal(vscode.workspace.isTrusted, false));

  it('is linted', async () => {
    await hasFindings(await open('truthgate.yaml'), ['command-cannot-fail']);
  });

  it('has the playground', async () => {
    await palette('Try the Hook');
    const playground = await webview('Try the hook');
    await playground.getByRole('textbox').fill('Done. All tests pass.');
    await shows(playground.locator('output'), /^Blocked/);
  });

  it('has the review of a session', async () => {
    writeFiles(process.env.HOME, pastSession(pathOf(''), 'npm test'));
    await palette('Review Latest Session');
    await shows(await webview('Tidy up.'), /makes no claim[^]*npm test/);
  });

  for (const [title, action] of [
    ['Verify', 'Verify'],
    ['Prove Change', 'Prove Change'],
    ['Calibrate', 'Calibrate'],
    ['Install Claude Hooks', 'Installing the hook'],
    ['Uninstall Claude Hooks', 'Uninstalling the hook'],
    ['Pause Claude Hooks', 'Pausing the hook'],
    ['New Pack', 'Creating a pack'],
    ['Doctor: Check the Hook', 'The doctor'],
  ]) {
    it(`refuses ${title}`, async () => {
      await open('truthgate.yaml');
      await palette(title);
      await notification(`${action} needs a trusted workspace`);
      assert.ok(!existsSync(pathOf('ran')) && !existsSync(pathOf('.claude')));
    });
  }

  for (const [command, action] of [
    ['allowBlock', 'Allowing a command'],
    ['approveBlock', 'Approving a command'],
    ['sampleBlock', 'Add as a Calibration Sample'],
  ]) {
    it(`refuses ${command}`, async () => {
      await run(`truthgate.${command}`, { kind: 'command', text: 'rm -rf out', project: pathOf(''), cwd: pathOf('') });
      await notification(`${action} needs a trusted workspace`);
    });
  }

  it('refuses to save a wrong verdict as a sample', async () => {
    const [[path, transcript]] = Object.entries(pastSession(pathOf(''), 'ls'));
    writeFiles(process.env.HOME, { [path]: transcript.replace('Shall I go on?', 'All tests pass.') });
    await palette('Review Latest Session');
    await (await webview('Tidy up.')).getByRole('button', { name: 'This verdict is wrong' }).first().click();
    await notification('Saving a sample needs a trusted workspace');
  });

  it('verifies once it is trusted', async () => {
    await run('workbench.trust.manage');
    await page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust\b/ })
      .first()
      .click();
    await eventually(() => assert.ok(vscode.workspace.isTrusted));
    await open('truthgate.yaml');
    await palette('Verify');
    await notification('FAIL_CONSTANT');
    assert.ok(existsSync(pathOf('ran')));
  });
});
