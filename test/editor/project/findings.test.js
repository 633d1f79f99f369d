import assert from 'node:assert/strict';
import { findingsIn, hasFindings, open, placeCursor, replace } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { runningServers } from '../support/processes.js';
import { page, palette, run, shows, vscode, webview } from '../support/workbench.js';

async function openWithFinding() {
  const spec = await open('specs/good.yaml');
  await replace(spec, "'\\A# \\w'", 'Shop|');
  const [finding] = await hasFindings(spec, ['regex-always-matches']);
  return { spec, finding };
}

async function typeAtEndOf(document, text, typed) {
  await placeCursor(document, text);
  await page.keyboard.type(typed);
}

describe('findings', () => {
  it('appear in a spec while typing, and clear', async () => {
    const spec = await open('specs/good.yaml');
    await typeAtEndOf(spec, '\\A# \\w', '|');
    await hasFindings(spec, ['regex-always-matches']);
    await page.locator('.squiggly-error').first().waitFor();
    await page.keyboard.type('Shop');
    await hasFindings(spec, []);
  });

  it('appear in a pack while typing, and clear', async () => {
    const pack = await open('packs/destructive/draft.txt');
    assert.equal(pack.languageId, 'truthgate-pack');
    const hasInvalidRegex = () => findingsIn(pack).some(({ code }) => code.value === 'regex-invalid');
    await typeAtEndOf(pack, 'purge', '\\');
    await eventually(() => assert.ok(hasInvalidRegex()));
    await page.keyboard.type('.');
    await eventually(() => assert.ok(!hasInvalidRegex()));
  });

  it('leave other YAML and text files alone', async () => {
    const others = [await open('deploy.yaml'), await open('notes.txt')];
    // The server answers in order, so by now it would have reported on the others.
    await openWithFinding();
    assert.deepEqual(others.flatMap(findingsIn), []);
    assert.equal(others[1].languageId, 'plaintext');
  });

  it('are corrected by a quick fix', async () => {
    const { spec, finding } = await openWithFinding();
    const [fix] = await run('vscode.executeCodeActionProvider', spec.uri, finding.range, 'quickfix', 10);
    await vscode.workspace.applyEdit(fix.edit);
    await hasFindings(spec, []);
    assert.match(spec.getText(), /regex: Shop\n/);
  });

  it('keep the comment between a key and its value when they are fixed', async () => {
    for (const [regex, fixed] of [
      ["'.+'", /non_empty: # the title\n {6}true\n/],
      ["'^(?!.*TODO)'", /not_contains: # the title\n {6}TODO\n/],
    ]) {
      const spec = await open('specs/good.yaml');
      await replace(spec, "'\\A# \\w'", `# the title\n      ${regex}`);
      const finding = await eventually(() => findingsIn(spec)[0] ?? assert.fail('There is no finding.'));
      const [fix] = await run('vscode.executeCodeActionProvider', spec.uri, finding.range, 'quickfix', 10);
      await vscode.workspace.applyEdit(fix.edit);
      await hasFindings(spec, []);
      assert.match(spec.getText(), fixed);
      await run('workbench.action.revertAndCloseActiveEditor');
    }
  });

  it('offer only to correct a misspelled key that the check needs', async () => {
    const spec = await open('specs/slow.yaml');
    await replace(spec, 'run:', 'rnu:');
    const [{ range }] = await hasFindings(spec, ['unknown-key']);
    const fixes = await run('vscode.executeCodeActionProvider', spec.uri, range, 'quickfix', 10);
    assert.deepEqual(
      fixes.filter(({ edit }) => edit).map(({ title }) => title),
      ['Rename to "run"'],
    );
  });

  it('take their severity from the settings', async () => {
    const { spec } = await openWithFinding();
    const setRules = (rules) => vscode.workspace.getConfiguration('truthgate').update('rules', rules);
    await setRules({ 'regex-always-matches': 'hint' });
    await eventually(() => assert.equal(findingsIn(spec)[0].severity, vscode.DiagnosticSeverity.Hint));
    await setRules({ 'regex-always-matches': 'off' });
    await hasFindings(spec, []);
    await setRules(undefined);
    await hasFindings(spec, ['regex-always-matches']);
  });

  it("open their rule's page, with no network", async () => {
    await openWithFinding();
    await run('workbench.panel.markers.view.focus');
    await page.locator('.markers-panel a', { hasText: 'regex-always-matches' }).first().click();
    const heading = (await webview('regex-always-matches')).getByRole('heading', { name: 'regex-always-matches' });
    const top = () => heading.evaluate((element) => element.getBoundingClientRect().top);
    await eventually(async () => assert.ok(Math.abs(await top()) < 100, 'The page is not at the rule.'));
  });

  it('come from a new server after Restart Server, which the log records', async () => {
    const { spec } = await openWithFinding();
    const [before] = runningServers();
    await palette('Restart Server');
    await eventually(() => assert.ok(runningServers().length === 1 && runningServers()[0] !== before));
    await replace(spec, 'Shop|', '\\S');
    await hasFindings(spec, ['regex-any-content']);
    await palette('Show Log');
    await shows(page.locator('.panel .view-lines'), /server has started/);
    // The panel draws only its last lines.
    const log = vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'output' && /Truthgate/.test(uri.path));
    await eventually(() => assert.match(log.getText(), /server has started[^]*server has started/));
  });
});

describe('schemas', () => {
  it("know a sample's env and cwd", async () => {
    const samples = await open('checks.truthgate.samples.json');
    await replace(samples, '"path"', '"cwd": "specs", "env": { "PORT": 80, "LIST": [] }, "path"');
    const flagged = () => vscode.languages.getDiagnostics(samples.uri).map(({ range }) => samples.getText(range));
    await eventually(() => assert.deepEqual(flagged(), ['[]']));
  });

  it('check a samples file', async () => {
    const samples = await open('checks.truthgate.samples.json');
    await replace(samples, '"known_pass": true', '"known_pass": "yes"');
    await eventually(() => assert.match(vscode.languages.getDiagnostics(samples.uri)[0].message, /boolean/));
  });
});
