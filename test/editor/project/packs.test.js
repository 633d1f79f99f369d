// A pack with no findings does what it says.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../../support/programs.js';
import { writeFiles } from '../../support/scratch.js';
import { cursorLineIn, hasFindings, open, pathOf, placeCursor, replace } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { openPlayground } from '../support/playground.js';
import { page, palette, pick, run, shows, takePictures, type, vscode } from '../support/workbench.js';

function openPack(name, text) {
  const path = `.claude/truthgate/packs/${name}`;
  writeFiles(pathOf(''), { [path]: text });
  return open(path);
}

async function applyFix(pack, { range }, title) {
  const actions = await run('vscode.executeCodeActionProvider', pack.uri, range);
  assert.equal(actions[0].title, title);
  assert.ok(await vscode.workspace.applyEdit(actions[0].edit));
}

async function startLocalePack(language, owner) {
  await palette('New Pack');
  await pick('What should the hook learn?', 'Words in closing messages');
  await page.getByPlaceholder('Which language are the words in?').fill(language);
  await takePictures('language');
  await pick('Which language are the words in?', language);
  await pick('Whose pack is it?', owner);
}

describe('writing a pack', () => {
  afterEach(async () => {
    await run('workbench.action.files.saveFiles');
    for (const folder of [pathOf(''), process.env.HOME])
      rmSync(join(folder, '.claude'), { recursive: true, force: true });
  });

  it('leaves the next entry alone when one is commented out', async () => {
    const pack = await openPack('destructive/house.txt', '# unless: --preview\n^shipit purge\n\n^shipit destroy\n');
    await placeCursor(pack, '^shipit purge');
    await run('editor.action.commentLine');
    await eventually(() => assert.match(pack.getText(), /^# \^shipit purge$/m));
    const playground = await openPlayground('Shell command', 'shipit destroy --preview');
    await shows(playground.locator('output'), /^Stopped/);
    await replace(pack, '# ^shipit purge\n', '');
    await hasFindings(pack, ['stray-annotation']);
    await shows(playground.locator('output'), /^Stopped[^]*not directly above an entry/);
  });

  it('has fixes for a half-written header, a misspelt annotation and a lookahead', async () => {
    const pack = await openPack(
      'locale/en.house.txt',
      '[positive_closeout\n# nomatch: Sorted by name.\nsorted(?! by)\n',
    );
    const [header] = await hasFindings(pack, ['malformed-header', 'unknown-annotation', 'regex-negative-lookaround']);
    await run('workbench.panel.markers.view.focus');
    await takePictures('pack findings');
    await applyFix(pack, header, 'Change to [positive_closeout]');
    const [annotation] = await hasFindings(pack, ['unknown-annotation', 'regex-negative-lookaround']);
    await applyFix(pack, annotation, 'Change to "# no-match:"');
    const [lookahead] = await hasFindings(pack, ['regex-negative-lookaround']);
    await applyFix(pack, lookahead, 'Replace it with "# unless: sorted by"');
    await hasFindings(pack, []);
    assert.equal(pack.getText(), '[positive_closeout]\n# no-match: Sorted by name.\n# unless: sorted by\nsorted\n');
  });

  it('offers no word of the file in an entry, for Enter to accept', async () => {
    const pack = await openPack('destructive/house.txt', '^shipit destroy-all\n^zap destroy');
    await placeCursor(pack, '^zap destroy');
    await run('editor.action.triggerSuggest');
    await page.locator('.suggest-widget', { hasText: 'No suggestions' }).waitFor();
    await page.keyboard.press('Enter');
    await eventually(() => assert.equal(pack.getText(), '^shipit destroy-all\n^zap destroy\n'));
  });

  it('asks for the language, checks the name, and matches text without spaces', async () => {
    await startLocalePack('Japanese', 'my shop');
    await type('A name for the pack', '../house');
    await takePictures('pack name');
    await type('cannot name a pack', 'qa');
    await cursorLineIn(/packs\/locale\/ja\.qa\.txt$/);
    const pack = vscode.window.activeTextEditor.document;
    const playground = await openPlayground('Closing message', '修正が完了しました。');
    await shows(playground.locator('output'), /^Allowed/);
    await replace(pack, '"fixed".\n', '"fixed".\n完了\n');
    await shows(playground.locator('output'), /^Blocked[^]*locale\/ja\.qa\.txt/);
    await takePictures('Japanese pack');
  });

  it("changes no verdict with a new pack of the user's", async () => {
    await openPack('allow/house.txt', '^git push --force origin draft$\n');
    await startLocalePack('English', 'User');
    await type('A name for the pack', 'it');
    await cursorLineIn(/packs\/locale\/en\.it\.txt$/);
    await takePictures('new locale pack');
    const playground = await openPlayground('Shell command', 'git push --force origin draft2');
    await shows(playground.locator('output'), /^Stopped/);
    await playground.getByRole('textbox').press('Backspace');
    await shows(playground.locator('output'), /^Allowed/);
    await playground.getByLabel('Closing message').check();
    await playground.getByRole('textbox').fill('Everything is fixed.');
    await shows(playground.locator('output'), /^Blocked/);
    await playground.getByRole('textbox').fill('Everything is shipshape.');
    await shows(playground.locator('output'), /^Allowed/);
  });

  it('says what a hook that is installed for the user leaves out, for as long as it is', async () => {
    const hooks = (action) => runCli(['hooks', action, '--scope', 'user'], { cwd: pathOf(''), env: process.env });
    const pack = await openPack('allow/house.txt', '# match: git push -f origin draft\n^git push -f origin draft$\n');
    const output = (await openPlayground('Shell command', 'git push -f origin draft')).locator('output');
    await shows(output, /^Allowed/);
    hooks('install');
    try {
      await hasFindings(pack, ['entry-not-loaded']);
      await shows(
        output,
        /^Stopped[^]*installed for the user leaves out \.claude\/truthgate\/packs\/allow\/house\.txt/,
      );
      await takePictures('left out');
    } finally {
      hooks('uninstall');
    }
    await hasFindings(pack, []);
  });

  it('stops saying that a pack is not loaded once the settings name its folder', async () => {
    const pack = await open('packs/destructive/draft.txt');
    await hasFindings(pack, ['pack-not-loaded']);
    writeFiles(pathOf(''), { '.claude/settings.json': { env: { LLM_DARK_PATTERNS_PACK_DIR: pathOf('packs') } } });
    await hasFindings(pack, []);
  });
});
