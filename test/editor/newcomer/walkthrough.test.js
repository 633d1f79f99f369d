// Someone with no spec and no hook presses the walkthrough's buttons, in order.
import assert from 'node:assert/strict';
import { Conversation } from '../../calibration/support.js';
import { sessionPath } from '../../review/support.js';
import { writeFiles } from '../../support/scratch.js';
import { asked, notification, page, run, shows, statusItem, takePictures, webview } from '../support/workbench.js';
import { cursorLineIn, pathOf } from '../support/documents.js';
import { eventually, MOMENT_MS } from '../support/eventually.js';

const stepOf = (id) => page.locator(`.getting-started-step[data-step-id$="#${id}"]`);

async function show(id) {
  // VS Code reads the extensions' walkthroughs only once it has shown a first one.
  await eventually(async () => {
    await run('workbench.action.closeAllGroups');
    await run('workbench.action.openWalkthrough', 'truthgate.truthgate#start');
    await stepOf(id).locator('.step-title').click({ timeout: MOMENT_MS });
  });
}

async function press(id, button) {
  await show(id);
  await stepOf(id).getByRole('button', { name: button, exact: true }).click();
}

async function isTicked(id, expected = true) {
  await show(id);
  await eventually(async () => assert.equal(await stepOf(id).locator('.codicon.complete').count(), Number(expected)));
}

describe('the walkthrough', () => {
  it('ticks no step that came to nothing', async () => {
    await press('verify', 'Verify');
    await notification('has no truthgate.yaml');
    await run('notifications.hideList');
    await press('review', 'Review Latest Session');
    await notification("No agent's session");
    await run('notifications.hideList');
    await press('pack', 'New Pack');
    await asked('What should the hook learn?');
    await run('workbench.action.closeQuickOpen');
    for (const id of ['verify', 'review', 'pack']) await isTicked(id, false);
  });

  it('leads from a first spec to a proved change', async () => {
    await press('spec', 'Create Spec');
    await cursorLineIn(/truthgate\.yaml$/);
    await press('verify', 'Verify');
    await shows(statusItem, /Truthgate PASS/);
    await press('prove', 'Prove Change');
    await shows(statusItem, /change PROVED/);
    await run('notifications.clearAll');
    for (const id of ['spec', 'verify', 'prove']) await isTicked(id);
    await takePictures('walkthrough prove');
  });

  it('leads to a reviewed session', async () => {
    const folder = pathOf('');
    const { text } = new Conversation(folder)
      .asks('Ship free from 50.00.')
      .edits('src/shipping.js')
      .says('All tests pass.');
    writeFiles(process.env.HOME, { [sessionPath(folder, 'first')]: text });
    await press('review', 'Review Latest Session');
    await shows((await webview('Ship free')).getByRole('status'), /would be blocked/);
    await isTicked('review');
    await takePictures('walkthrough review');
  });
});
