import assert from 'node:assert/strict';
import { open, read, replace } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { notification, notificationTexts, page, palette, pick, run, shows, takePicture } from '../support/workbench.js';

const QUESTION = /no sandbox for controls/;

function lastControl() {
  const [{ outcome, confinement }] = JSON.parse(read('.truthgate/receipts.jsonl').trim().split('\n').at(-1)).controls;
  return [outcome, confinement];
}

describe('Verify with no sandbox', () => {
  it('asks before a control runs in a plain copy, and then runs it', async () => {
    await open('truthgate.yaml');
    await run('truthgate.verify');
    assert.deepEqual(lastControl(), ['inconclusive', null]);
    const question = await notification(QUESTION);
    await takePicture('question');
    await question.getByRole('button', { name: 'Allow and Verify Again' }).click();
    await eventually(() => assert.deepEqual(lastControl(), ['caught', 'unconfined']));
  });

  it('lets the consent be taken back, and does not ask again', async () => {
    const spec = await open('truthgate.yaml');
    await palette('Allow or Forbid Unconfined Controls');
    await shows(page.locator('.quick-input-list'), /Allow\s*current/);
    await takePicture('choices');
    await pick('may controls run in a plain copy', 'Do not allow');
    // A change of the spec ends the remembered catch.
    await replace(spec, 'src/app.js', './src/app.js');
    await run('truthgate.verify');
    assert.deepEqual(lastControl(), ['inconclusive', null]);
    assert.doesNotMatch((await notificationTexts()).join(), QUESTION);
  });
});
