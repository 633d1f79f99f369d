import assert from 'node:assert/strict';
import { writeFiles } from '../../support/scratch.js';
import { pathOf } from '../support/documents.js';
import { page, shows, statusItem, takePictures } from '../support/workbench.js';

const testingView = page.locator('.activitybar [aria-label^="Testing"]').first();

describe('a project with no spec, of a user who has the hook', () => {
  it("shows the hook's status from the start, and a Testing view only once it has a spec", async () => {
    await shows(statusItem, /hook on \(Claude Code\)/);
    await page.locator('.activitybar [aria-label^="Truthgate"]').first().waitFor();
    await takePictures('A hook at user scope');
    assert.equal(await testingView.count(), 0);
    writeFiles(pathOf(''), { 'truthgate.yaml': 'checks:\n  - {name: readme, type: file_exists, path: README.md}\n' });
    await testingView.waitFor();
  });
});
