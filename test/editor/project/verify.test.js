import assert from 'node:assert/strict';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { hasState, turnOnContinuousRun } from '../support/checks.js';
import { cursorLineIn, open, pathOf, read, replace } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { isRunning } from '../../support/running.js';
import { notification, page, palette, pick, run, shows, statusItem, treeRow } from '../support/workbench.js';

const editor = page.locator('.editor-instance');
const receiptCount = () => read('.truthgate/receipts.jsonl').trim().split('\n').length;

describe('Verify', () => {
  it('runs from the palette, and shows each kind of result on its check', async () => {
    await open('truthgate.yaml');
    await palette('Verify');
    const summary = await notification(/truthgate\.yaml: FAIL_CONSTANT/);
    await summary.getByRole('button', { name: 'Go to Check' }).click();
    await eventually(async () => assert.match(await cursorLineIn(/truthgate\.yaml$/), /changelog has the release/));

    await shows(statusItem, /FAIL_CONSTANT/);
    await hasState('readme explains usage', /Passed/);
    await hasState('changelog has the release', /Failed/);
    await hasState('schema is valid', /Errored/);
    await hasState('load test', /Skipped/);
    await shows(treeRow('readme explains usage'), /proved able to fail/);
    await shows(treeRow('schema is valid'), /unverified/);
    await shows(treeRow('smoke test'), /FAIL_CONSTANT/);
    await editor.locator('.testing-run-glyph.codicon-testing-passed-icon').waitFor();
    await editor.locator('.testing-run-glyph.codicon-testing-failed-icon').first().waitFor();
  });

  it('asks which spec, leaving out those of dependencies', async () => {
    await palette('Verify');
    await shows(
      page.locator('.quick-input-list'),
      /^specs\/good\.yaml\s+specs\/slow\.yaml\s+truthgate\.yaml\s+All specs$/,
    );
    await pick('Which spec?', 'specs/good.yaml');
    await notification(/good\.yaml: PASS/);
  });

  it('streams output, and on Cancel ends the command', async () => {
    await open('specs/slow.yaml');
    await palette('Verify');
    const pid = await eventually(() => Number(read('specs/pid')) || assert.fail('No pid yet.'));
    await run('testing.showMostRecentOutput');
    await shows(page.locator('.panel .xterm-rows'), /still waiting/);
    const progress = await notification('Verifying: endless');
    await progress.getByRole('button', { name: 'Cancel' }).click();
    await eventually(() => assert.ok(!isRunning(pid)));
    assert.ok(!existsSync(pathOf('specs/.truthgate/receipts.jsonl')));
  });

  it('runs one check from the gutter', async () => {
    await open('specs/good.yaml');
    rmSync(pathOf('.truthgate'), { recursive: true, force: true });
    await eventually(async () => assert.ok((await editor.locator('.testing-run-glyph').count()) === 2));
    await editor.locator('.testing-run-glyph').last().click();
    const { checks } = await eventually(() => JSON.parse(read('.truthgate/receipts.jsonl')));
    assert.deepEqual(
      checks.map(({ name }) => name),
      ['changelog exists'],
    );
  });

  it('marks results stale on an edit, and renames a check as it is typed', async () => {
    const spec = await open('specs/good.yaml');
    await run('truthgate.verify');
    await hasState('readme has a title', /Passed\)(?!.*outdated)/);
    await replace(spec, 'changelog exists', 'history exists');
    await hasState('readme has a title', /Passed.*outdated/);
    await shows(treeRow('history exists'), /stale/);
  });

  it('runs again on save once continuous run is on', async () => {
    await open('specs/good.yaml');
    await run('truthgate.verify');
    await hasState('readme has a title', /Passed/);
    await turnOnContinuousRun('specs/good.yaml');

    const readme = await open('README.md');
    await replace(readme, '# Shop', 'Shop');
    await readme.save();
    await hasState('readme has a title', /Failed/);
    await replace(readme, 'Shop', '# Shop');
    await readme.save();
    await hasState('readme has a title', /Passed/);
    await run('testing.stopContinuousRun');
  });

  it('names the line of a mistake, and shows its words as text', async () => {
    writeFileSync(
      pathOf('specs/broken.yaml'),
      'checks:\n  - {name: a, type: command, run: ls, "[x](command:a.b)": 1}\n',
    );
    await open('specs/broken.yaml');
    await palette('Verify');
    const error = await notification(/broken\.yaml:2:/);
    assert.equal(await error.locator('.notification-list-item-message a').count(), 0);
    await shows(error, /command:a\.b/);
    rmSync(pathOf('specs/broken.yaml'));
  });
});

describe('Check Receipts', () => {
  it('accepts the log, and points at a line that was changed', async () => {
    await open('specs/good.yaml');
    await run('truthgate.verify');
    await palette('Check Receipts');
    await notification(`chain valid, ${receiptCount()} entr`);

    writeFileSync(
      pathOf('.truthgate/receipts.jsonl'),
      read('.truthgate/receipts.jsonl').replace('changelog', 'tampered'),
    );
    await palette('Check Receipts');
    await (await notification('line 1 has the wrong hash')).getByRole('button', { name: 'Go to Line' }).click();
    assert.match(await cursorLineIn(/receipts\.jsonl$/), /tampered/);
    rmSync(pathOf('.truthgate'), { recursive: true });
  });
});
