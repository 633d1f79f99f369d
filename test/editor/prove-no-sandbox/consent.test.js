import { open, placeCursor } from '../support/documents.js';
import { hasMarks } from '../support/proofs.js';
import { hover, notification, palette, run, shows, statusItem, takePicture } from '../support/workbench.js';

describe('Prove Change with no sandbox', () => {
  it('decides nothing and says why, until experiments are allowed in a plain copy', async () => {
    const source = await open('src/shipping.js');
    await palette('Prove Change');
    await notification(/no sandbox for experiments/);
    await hasMarks({ 'if (order.subtotal >= 5000) {': 'inconclusive', 'return 1299;': 'inconclusive' });
    await shows(statusItem, /change NOT PROVED/);
    await run('notifications.hideList');
    await placeCursor(source, 'return 12');
    await hover(/Inconclusive: .*sandbox.*Allow or Forbid Unconfined Controls/);
    await takePicture('inconclusive');
    const question = await notification(/no sandbox for experiments/);
    await takePicture('question');
    await question.getByRole('button', { name: 'Allow and Prove Again' }).click();
    await hasMarks({ 'if (order.subtotal >= 5000) {': 'pinned', 'return 1299;': 'unnoticed' });
  });
});
