import assert from 'node:assert/strict';
import { CURSOR, startServer } from '../support/language-server.js';

const DESTRUCTIVE = '.claude/truthgate/packs/destructive/house.txt';
const LOCALE = '.claude/truthgate/packs/locale/en.txt';

describe('a pack in the editor', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  const hoverIn = async (name, text) => (await server.open(name, text).ask('hover'))?.contents.value;
  const completed = async (name, text, label) => {
    const document = server.open(name, text);
    const found = await document.ask('completion');
    return document.apply((found.items ?? found).find((item) => item.label === label));
  };

  it('has its examples run on the unsaved text', async () => {
    const document = server.open(DESTRUCTIVE, '# match: sudo zap --all\n^zap --everything\n');
    const [failure] = await document.diagnostics((all) => all.length > 0);
    assert.deepEqual([failure.code, document.textIn(failure.range)], ['example-fails', 'sudo zap --all']);
    assert.match(failure.codeDescription.href, /^file:.*pack-rules\.md#example-fails$/);
    document.edit('# match: sudo zap --all\n^zap --all\n');
    assert.deepEqual(await document.diagnostics(), []);
  });

  it('is corrected by a quick fix', async () => {
    const document = server.open(DESTRUCTIVE, `# ours\r\n^zap ${CURSOR}\\d+\r\n`);
    await document.diagnostics((all) => all.length > 0);
    assert.equal(document.apply((await document.codeActions())[0]), '# ours\r\n^zap [0-9]+\r\n');
  });

  it('shows what an entry matches, and a near miss', async () => {
    const hover = await hoverIn(LOCALE, `[positive_closeout]\nbutt${CURSOR}oned (up|down)\n`);
    assert.match(hover, /Matches[^]*buttoned up[^]*buttoned down[^]*Does not match.*buttoned ups/);
  });

  it("keeps an entry's text out of the hover's markup", async () => {
    const hover = await hoverIn(DESTRUCTIVE, `${CURSOR}x\`<b>\\[a\\]\\(command:x\\)\n`);
    assert.match(hover, /^- (`{2,}) ?x`<b>\[a\]\(command:x\) ?\1$/m);
  });

  it('says which rule reads a section, and how', async () => {
    assert.match(await hoverIn(LOCALE, `[nega${CURSOR}tion]\nnae\n`), /no-vibes[^]*one clause at a time/);
    assert.equal(await hoverIn(LOCALE, `[non${CURSOR}sense]\nnae\n`), undefined);
  });

  it('completes the sections of its folder', async () => {
    assert.equal(await completed(LOCALE, `[neg${CURSOR}]\n`, '[negation]'), '[negation]\n');
    assert.equal(await completed('packs/evidence/a.txt', `[${CURSOR}\n`, '[k8s]'), '[k8s]\n');
  });

  it('completes a POSIX class with the brackets that it needs', async () => {
    for (const [typed, expected] of [
      [`zap[[:sp${CURSOR}]]+`, 'zap[[:space:]]+'],
      [`zap[:${CURSOR}]`, 'zap[[:space:]]'],
      [`zap[a-z[:${CURSOR}]]`, 'zap[a-z[:space:]]'],
    ]) {
      assert.equal(await completed(DESTRUCTIVE, typed, '[:space:]'), expected);
    }
  });

  it('completes an annotation', async () => {
    assert.equal(await completed(DESTRUCTIVE, `# no${CURSOR}\n^zap\n`, 'no-match'), '# no-match: \n^zap\n');
  });

  it('has an outline and folds', async () => {
    const document = server.open(LOCALE, '[negation]\n# why: Scots\n# match: nae done\nnae\nnay\n\n[other_sense]\n');
    const outline = await document.ask('documentSymbol');
    assert.deepEqual(
      outline.map(({ name, children }) => [name, children.map((entry) => entry.name)]),
      [
        ['negation', ['nae', 'nay']],
        ['other_sense', []],
      ],
    );
    const folds = (await document.ask('foldingRange')).map(({ startLine, endLine }) => [startLine, endLine]);
    assert.deepEqual(folds, [
      [0, 4],
      [1, 2],
    ]);
  });
});
