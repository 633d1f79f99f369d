import assert from 'node:assert/strict';
import { cursorLineIn, hasFindings, open, placeCursor, replace } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { hover, page, run, suggestion } from '../support/workbench.js';

const outlineOf = async (document) =>
  (await run('vscode.executeDocumentSymbolProvider', document.uri))?.map(({ name }) => name);

describe('a spec', () => {
  it('completes a whole check, and then a path', async () => {
    const spec = await open('specs/good.yaml');
    await placeCursor(spec, 'CHANGELOG.md\n');
    await (await suggestion('file_exists check')).click();
    await eventually(() => assert.match(spec.getText(), /\n {2}- name: has a licence\n {4}type: file_exists\n/));
    await run('leaveSnippet');
    await replace(spec, 'LICENSE', 'no');
    await placeCursor(spec, 'path: no');
    await (await suggestion('notes.txt')).click();
    await eventually(() => assert.match(spec.getText(), /path: notes\.txt\n/));
    await hasFindings(spec, []);
  });

  it('shows what a regex accepts, as text', async () => {
    const spec = await open('specs/good.yaml');
    await replace(spec, '\\A# \\w', '<img src=x>\\[a]\\(command:b\\)');
    await placeCursor(spec, '<img');
    const shown = await hover(/Passes on a file that is <img src=x>\[a]\(command:b\)\s+Fails on/);
    assert.equal(await shown.locator('.hover-contents').locator('img, a').count(), 0);
  });

  it('has an outline, links on its paths and coloured regexes', async () => {
    const spec = await open('specs/good.yaml');
    await eventually(async () => assert.deepEqual(await outlineOf(spec), ['readme has a title', 'changelog exists']));
    await page.locator('.editor-instance .view-line span span').getByText('\\w', { exact: true }).waitFor();
    assert.ok((await run('vscode.provideDocumentSemanticTokens', spec.uri)).data.length > 0);
    await page.locator('.editor-instance .detected-link', { hasText: 'README.md' }).waitFor();
    await placeCursor(spec, 'path: READ');
    await run('editor.action.openLink');
    assert.equal(await cursorLineIn(/README\.md$/), '# Shop');
  });

  it('loses its findings when it is closed', async () => {
    const spec = await open('truthgate.yaml');
    await hasFindings(spec, ['command-cannot-fail']);
    await run('workbench.action.closeActiveEditor');
    await hasFindings(spec, []);
  });
});

describe('a pack', () => {
  it('shows what an entry matches', async () => {
    await placeCursor(await open('packs/destructive/draft.txt'), '^tenant');
    await hover(/Matches\s+tenantctl purge[^]*Does not match[^]*destructive-commands/);
  });

  it('completes and explains its sections, which make its outline and fold', async () => {
    const pack = await open('packs/locale/en.house.txt');
    await placeCursor(pack, 'shipshape\n');
    await page.keyboard.type('[nega');
    await (await suggestion('negation')).click();
    await eventually(async () => assert.deepEqual(await outlineOf(pack), ['positive_closeout', 'negation']));
    await placeCursor(pack, '[positive');
    await hover(/no-vibes/);
    const [first] = await run('vscode.executeFoldingRangeProvider', pack.uri);
    assert.deepEqual([first.start, first.end], [0, 1]);
  });
});
