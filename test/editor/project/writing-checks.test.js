import assert from 'node:assert/strict';
import { writeFileSync, rmSync } from 'node:fs';
import { hasFindings, open, pathOf, placeCursor, read, replace } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { hover, page, run, shows, suggestion, takePictures, vscode } from '../support/workbench.js';

const SPEC = 'specs/draft.yaml';
const rows = page.locator('.suggest-widget.visible .monaco-list-row');

async function openSpec(text) {
  writeFileSync(pathOf(SPEC), text);
  const spec = await open(SPEC);
  await eventually(() => assert.equal(spec.getText(), text));
  return spec;
}

describe('writing a check', () => {
  after(() => {
    for (const name of [SPEC, 'specs/.truthgate']) rmSync(pathOf(name), { recursive: true, force: true });
  });

  it('goes on with its type after its name and Enter', async () => {
    const spec = await openSpec('checks:\n  - name: x\n');
    await placeCursor(spec, 'name: x');
    await page.keyboard.press('Enter');
    await eventually(() => assert.equal(vscode.window.activeTextEditor.selection.active.line, 2));
    await suggestion('run');
    assert.equal(await rows.and(page.locator('.focused')).locator('.label-name').innerText(), 'type');
    assert.equal(await rows.filter({ hasText: 'root' }).count(), 0);
    await takePictures('keys after a name');
    await (await suggestion('type')).click();
    await eventually(() => assert.equal(spec.getText(), 'checks:\n  - name: x\n    type: \n'));
  });

  it('completes, explains and checks env and cwd', async () => {
    const spec = await openSpec('root: ..\nchecks:\n  - name: x\n    type: command\n    run: npm test\n');
    await placeCursor(spec, 'npm test');
    await page.keyboard.type('\ncw');
    await (await suggestion('cwd')).click();
    await (await suggestion('packs')).click();
    await eventually(() => assert.match(spec.getText(), /\n {4}cwd: packs\n/));
    await replace(spec, 'cwd: packs', 'cwd: pakcs\n    env:\n      TOKEN: ${{ secrets.TOKEN }}');
    await hasFindings(spec, ['missing-path', 'invalid-value']);
    await run('workbench.panel.markers.view.focus');
    await placeCursor(spec, '    en');
    await hover(/Variables for the command/);
    await takePictures('env and cwd');
  });

  it('names its failing tests, also those that have left the end of the output', async () => {
    const script = "for (let n = 1; n <= 40; n++) require('node:test')('case ' + n, () => { throw new Error(); })";
    const spec = await openSpec(
      `checks:\n  - name: tests pass\n    type: command\n    run: >-\n      node -e "${script}"\n`,
    );
    await run('truthgate.verify', spec.uri);
    await run('testing.openOutputPeek');
    await run('testing.goToNextMessage');
    await shows(page.locator('.editor-instance'), /40 tests failed: "case 1", "case 2"/);
    await takePictures('failing tests');
  });

  it('runs with its env and cwd, and shows no secret', async () => {
    const spec = await openSpec(`root: .
checks:
  - name: in the inner folder
    type: command
    run: sh -c 'echo "$MODE $API_TOKEN"; pwd; exit 1'
    cwd: inner
    env: { MODE: strict, API_TOKEN: correct-horse }
`);
    await vscode.workspace.fs.createDirectory(vscode.Uri.file(pathOf('specs/inner')));
    try {
      await run('truthgate.verify', spec.uri);
      await run('testing.showMostRecentOutput');
      await shows(page.locator('.panel .xterm-accessibility, .panel .xterm-rows'), /strict \[masked\][^]*specs\/inner/);
      const receipts = read('specs/.truthgate/receipts.jsonl');
      assert.match(receipts, /"cwd":"inner","env":\["MODE","API_TOKEN"\]/);
      assert.doesNotMatch(receipts, /correct-horse/);
    } finally {
      rmSync(pathOf('specs/inner'), { recursive: true });
    }
  });
});
