import assert from 'node:assert/strict';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { cursorLineIn, findingsIn, hasFindings, open, pathOf, read } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { runningServers } from '../support/processes.js';
import {
  notification,
  notificationTexts,
  page,
  palette,
  pick,
  run,
  statusItem,
  takePictures,
  vscode,
} from '../support/workbench.js';

const [API, WEB] = [0, 1];

// These follow one workspace from empty to full, so they run in order.
describe('a workspace of two folders', () => {
  it('gets no server, status item, view or pop-up while it has no spec or pack', async () => {
    const extension = vscode.extensions.getExtension('truthgate.truthgate');
    await open('notes.txt', API);
    await open('deploy.yaml', API);
    await eventually(() => assert.ok(extension.isActive));
    await palette('Verify');
    await notification('This workspace has no truthgate.yaml');

    assert.deepEqual(runningServers(), []);
    assert.equal((await notificationTexts()).length, 1);
    assert.equal(await statusItem.count(), 0);
    assert.equal(await page.locator('.activitybar [aria-label^="Truthgate"]').count(), 0);
  });

  it('gets a spec from Create Spec, in the folder that is picked', async () => {
    const scripts = { test: 'node --test', lint: 'eslint . || true', build: 'tsc -w' };
    writeFileSync(pathOf('package.json', WEB), JSON.stringify({ scripts }));
    writeFileSync(pathOf('tox.ini', WEB), '[tox]\nenvlist = py39, py312\n[testenv]\ncommands = pytest\n');
    mkdirSync(pathOf('.venv/bin/python', WEB), { recursive: true });
    await palette('Create Spec');
    await pick('Create a spec in which folder?', 'web');
    await cursorLineIn(/web\/truthgate\.yaml$/);
    assert.deepEqual(read('truthgate.yaml', WEB).match(/(?<=^ +run: ).*/gm), ['npm test', 'tox -e py']);
    await notification(/Left out npm run lint: it cannot fail.*Left out npm run build: "tsc -w" keeps running/);
    await takePictures('created spec');
    assert.ok(!existsSync(pathOf('truthgate.yaml', API)));
    assert.equal(runningServers().length, 1);
    await statusItem.waitFor();
  });

  it("takes a spec under another name by its own folder's setting", async () => {
    const text = 'checks:\n  - {name: notes, type: file_contains, path: notes.txt, regex: ".*"}\n';
    for (const folder of [API, WEB]) writeFileSync(pathOf('gate.yaml', folder), text);
    const [inWeb, inApi] = [await open('gate.yaml', WEB), await open('gate.yaml', API)];
    await vscode.workspace
      .getConfiguration('truthgate', inApi.uri)
      .update('specFiles', ['gate.yaml'], vscode.ConfigurationTarget.WorkspaceFolder);
    await hasFindings(inApi, ['regex-always-matches']);
    assert.deepEqual(findingsIn(inWeb), []);
  });

  it('verifies each spec in its own folder', async () => {
    writeFileSync(pathOf('truthgate.yaml', WEB), 'checks:\n  - {name: notes, type: file_exists, path: notes.txt}\n');
    await run('workbench.action.closeAllEditors');
    await palette('Verify');
    await pick('Which spec?', 'All specs');
    await notification('api/gate.yaml: FAIL_CONSTANT');
    await notification(/web\/truthgate\.yaml: FAIL\b/);
  });
});
