import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../support/programs.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { cursorLineIn, open, pathOf, read, replace } from '../support/documents.js';
import { eventually, MOMENT_MS } from '../support/eventually.js';
import { answerPage, confirm, installedHookOn, installHook, uninstallHook } from '../support/hook.js';
import {
  notification,
  palette,
  pick,
  shows,
  statusItem,
  takePicture,
  takePictures,
  toggle,
  treeRow,
  vscode,
  webview,
} from '../support/workbench.js';

const SETTINGS = '.claude/settings.json';
const CONFIG = '.claude/truthgate/config.json';
const APPROVED = '.claude/truthgate/packs/allow/approved.txt';

async function rowOfBlock(command) {
  await palette('Show Recent Blocks');
  assert.equal(installedHookOn(command), 'deny');
  return treeRow(command);
}

async function pressInRow(row, label) {
  await row.hover();
  await row.getByLabel(label).click();
}

function removeClaudeFolders() {
  for (const owner of [pathOf(''), process.env.HOME]) rmSync(join(owner, '.claude'), { recursive: true, force: true });
}

describe('Install Claude Hooks', () => {
  afterEach(removeClaudeFolders);

  it('shows the change first, makes it as chosen, and is undone by Uninstall', async () => {
    const noVibes = { Stop: [{ hooks: [{ type: 'command', command: 'bash ~/.claude/hooks/no-vibes.sh' }] }] };
    writeFiles(pathOf(''), { [SETTINGS]: { model: 'opus', hooks: noVibes } });
    const before = read(SETTINGS);

    await palette('Install Claude Hooks');
    await pick('Who gets the hook?', 'Project');
    await pick('already run no-vibes', 'Replace, and judge the wording alone');
    await toggle('Which rules should run?', 'no-sycophancy', 'task-ownership');
    await pick('What happens when a rule fires?', 'Choose for each rule…');
    await toggle('Which rules should only warn?', 'no-sycophancy');
    await pick('disposable folder', 'Let it through');
    await pick('goes around review', 'Ask me first');
    const preview = await webview('Install the hook');
    await shows(preview.locator('.removed'), /no-vibes\.sh/);
    await shows(preview.locator('.added'), /truthgate\/hook\.cjs/);
    await takePicture('Install preview');
    assert.equal(read(SETTINGS), before);
    assert.ok(!existsSync(pathOf('.claude/truthgate')));

    await confirm('Install');
    await notification('The installed hook ran');
    await shows(statusItem, /hook on/);
    const { rules, evidence } = JSON.parse(read(CONFIG));
    assert.deepEqual([rules['no-vibes'], rules['no-sycophancy'], rules['task-ownership']], ['block', 'warn', 'off']);
    assert.equal(evidence, 'message');
    assert.equal(installedHookOn('rm -rf src'), 'deny');
    assert.equal(installedHookOn('rm -rf node_modules'), 'allow');
    assert.equal(installedHookOn('npm publish'), 'deny');

    await uninstallHook();
    await shows(statusItem, /hook off/);
    assert.equal(read(SETTINGS), before);
  });

  it('can start warn-only, for the user, and writes nothing on Cancel', async () => {
    const answer = async () => {
      await palette('Install Claude Hooks');
      await pick('Who gets the hook?', 'User');
      await toggle('Which rules should run?');
      await pick('What happens when a rule fires?', 'Only warn');
      await pick('disposable folder', 'Stop it too');
      await pick('goes around review', 'Let it through');
    };
    const userSettings = join(process.env.HOME, SETTINGS);
    await answer();
    await confirm('Install', 'Cancel');
    await eventually(() => assert.deepEqual(vscode.window.tabGroups.activeTabGroup.tabs, []));
    assert.ok(!existsSync(userSettings));

    await answer();
    await confirm('Install');
    await notification('The installed hook ran');
    const config = await vscode.workspace.openTextDocument(join(process.env.HOME, CONFIG));
    assert.deepEqual(new Set(Object.values(JSON.parse(config.getText()).rules)), new Set(['warn', 'off']));
    assert.ok(!existsSync(pathOf('.claude')));
    await uninstallHook();
  });

  it('leaves broken settings alone, and names the line', async () => {
    writeFiles(pathOf(''), { [SETTINGS]: '{\n  "model": opus\n}\n' });
    await palette('Install Claude Hooks');
    await pick('Who gets the hook?', 'Project');
    await notification(/settings\.json:2/);
    assert.equal(read(SETTINGS), '{\n  "model": opus\n}\n');
  });
});

describe('an installed hook', () => {
  before(installHook);
  after(removeClaudeFolders);

  it('is paused and resumed, visibly', async () => {
    await palette('Pause Claude Hooks');
    await pick('For how long', '1 hour');
    await shows(statusItem, /hook paused until/);
    assert.equal(installedHookOn('git clean -fdx'), 'warn');
    await statusItem.click();
    await pick('What next?', 'Resume the hook');
    await shows(statusItem, /hook on/);
    assert.equal(installedHookOn('git clean -fdx'), 'deny');
  });

  it('lists its blocks, which open in the playground and become samples', async () => {
    const command = 'cd tmp && rm -rf scratch.d';
    const row = await rowOfBlock(command);
    await row.click();
    const playground = await webview('Try the hook');
    await shows(playground.locator('output'), /^Stopped/);
    await takePicture('Recent blocks');

    await pressInRow(row, 'Add as a Calibration Sample');
    await pick('Was the hook right?', 'Right');
    await cursorLineIn(/hook\.truthgate\.samples\.json$/);
    await pressInRow(row, 'Add as a Calibration Sample');
    await pick('Was the hook right?', 'Wrong');
    await notification('This was a sample already');
    await takePictures('sample again');
    const samples = JSON.parse(read('hook.truthgate.samples.json'));
    assert.deepEqual(
      samples.map(({ expect, project }) => [expect, project]),
      [['allow', '.']],
    );
    await cursorLineIn(/hook\.truthgate\.samples\.json$/);
    await palette('Calibrate');
    await shows(await webview('Calibration of the hook'), /expected allow, got block/);
    await takePicture('Calibration of the hook');
    rmSync(pathOf('hook.truthgate.samples.json'));
  });

  it('shows what Allow would write, and writes it only on its button', async () => {
    const command = 'cd build && rm -rf * && find ../tmp -name "<b>*" | xargs rm -rf';
    const row = await rowOfBlock(command);
    await pressInRow(row, 'Allow This Command');
    const preview = await webview('Allow this command');
    await shows(preview, /rm -rf \*, in the folder \.\/build[^]*"<b>\*" \| xargs[^]*approved\.txt[^]*\^in /);
    await takePicture('Allow preview');
    await answerPage('Allow this command', 'Cancel');
    await eventually(() => assert.deepEqual(vscode.window.tabGroups.activeTabGroup.tabs, []));
    assert.ok(!existsSync(pathOf(APPROVED)));

    await pressInRow(row, 'Allow This Command');
    await answerPage('Allow this command', 'Allow');
    assert.match(await cursorLineIn(/approved\.txt$/), /^\^in \\\.\/build: /);
    assert.deepEqual([command, 'cd ~ && rm -rf *', 'find / | xargs rm -rf'].map(installedHookOn), [
      'allow',
      'deny',
      'deny',
    ]);
    rmSync(pathOf(APPROVED));
  });

  it('says why a block cannot be allowed, and writes nothing', async () => {
    await pressInRow(await rowOfBlock('rm -rf "$OUT"'), 'Allow This Command');
    await notification('it takes $OUT from outside the line');
    assert.ok(!existsSync(pathOf(APPROVED)));
  });

  it('approves a denied command for one run, and then no longer offers to', async () => {
    const command = 'docker rm -f shop-db';
    const row = await rowOfBlock(command);
    await pressInRow(row, 'Approve Once');
    await shows(await webview('Approve this command once'), /docker rm -f shop-db[^]*my shop[^]*is destructive/);
    await takePicture('Approve once');
    await answerPage('Approve this command once', 'Approve once');
    await notification('Approved for one run');
    await row.getByLabel('Approve Once').waitFor({ state: 'detached' });
    assert.deepEqual([command, command].map(installedHookOn), ['warn', 'deny']);
  });

  it("passes the project's ESLint and Prettier", () => {
    const rules = pathToFileURL(join(ROOT, 'node_modules/@eslint/js/src/index.js')).href;
    const config = scratchFolder({
      'eslint.config.mjs': `import js from '${rules}';\nexport default [js.configs.recommended];`,
    });
    for (const [program, ...args] of [
      ['eslint/bin/eslint.js', '--config', join(config, 'eslint.config.mjs'), '--max-warnings', '0'],
      ['prettier/bin/prettier.cjs', '--check'],
    ]) {
      const { status, stdout, stderr } = spawnSync('node', [join(ROOT, 'node_modules', program), ...args, '.claude'], {
        cwd: pathOf(''),
        encoding: 'utf8',
      });
      assert.equal(status, 0, stdout + stderr);
    }
  });

  it('has a schema for its config', async () => {
    const config = await open(CONFIG);
    await replace(config, '"block"', '"stop"');
    await eventually(() => assert.match(vscode.languages.getDiagnostics(config.uri)[0].message, /"warn"/));
  });

  it('is examined by the doctor', async () => {
    await palette('Doctor: Check the Hook');
    const report = await webview('The hook in my shop');
    await shows(report, /Nothing is wrong/);
    writeFiles(pathOf(''), { '.claude/settings.local.json': { disableAllHooks: true } });
    await report.getByRole('button', { name: 'Check again' }).click();
    await eventually(async () =>
      assert.match(
        await (await webview('The hook in my shop')).locator('.bad').innerText({ timeout: MOMENT_MS }),
        /disableAllHooks/,
      ),
    );
    rmSync(pathOf('.claude/settings.local.json'));
  });

  it('shows as off once its whole folder is deleted', async () => {
    await shows(statusItem, /hook on/);
    removeClaudeFolders();
    await shows(statusItem, /hook off/);
  });
});
