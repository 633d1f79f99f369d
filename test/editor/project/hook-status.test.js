import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { cursorLineIn, pathOf, read } from '../support/documents.js';
import { answerInstaller, confirm, hooksInTerminal } from '../support/hook.js';
import {
  notification,
  pageShows,
  palette,
  pick,
  run,
  shows,
  statusItem,
  takePictures,
  webview,
} from '../support/workbench.js';

const SETTINGS = '.claude/settings.json';
const CONFIG = '.claude/truthgate/config.json';

const write = (name, content) => writeFiles(pathOf(''), { [name]: content });
const edit = (name, change) => write(name, change(JSON.parse(read(name))));
const addTrailingComma = (name) => write(name, read(name).replace(/\n\}\s*$/, ',\n}\n'));
const allAt = (level) => (config) => ({
  rules: Object.fromEntries(Object.entries(config.rules).map(([rule, now]) => [rule, now === 'off' ? now : level])),
});

async function fromMenu(label) {
  await run('notifications.clearAll');
  await run('notifications.hideList');
  await statusItem.click();
  await pick('What next?', label);
}

async function doctorFromMenu() {
  await shows(statusItem, /hook not protecting you \(Claude Code\)/);
  await fromMenu('See what is wrong with the hook');
  return webview('The hook in my shop');
}

describe("The hook's status", () => {
  let sound;
  before(async () => {
    hooksInTerminal('install');
    cpSync(pathOf('.claude'), (sound = scratchFolder()), { recursive: true });
    await shows(statusItem, /hook on/);
  });
  afterEach(async () => {
    rmSync(pathOf('.claude/settings.local.json'), { force: true });
    rmSync(pathOf('.claude/truthgate/packs/destructive'), { recursive: true, force: true });
    cpSync(sound, pathOf('.claude'), { recursive: true });
    await shows(statusItem, /hook on/);
  });
  after(() => rmSync(pathOf('.claude'), { recursive: true }));

  for (const [fault, cause, spoil] of [
    ['disableAllHooks', /disableAllHooks/, () => write('.claude/settings.local.json', { disableAllHooks: true })],
    ['every rule off', /Every rule is off/, () => edit(CONFIG, allAt('off'))],
    [
      'entries removed',
      /does not run the hook on PreToolUse and Stop/,
      () => edit(SETTINGS, ({ hooks }) => ({ hooks: { ...hooks, PreToolUse: undefined, Stop: undefined } })),
    ],
    ['a faulty pack', /house\.txt:1/, () => write('.claude/truthgate/packs/destructive/house.txt', '(\n')],
  ]) {
    it(`is the doctor's verdict with ${fault}`, async () => {
      spoil();
      await shows((await doctorFromMenu()).locator('.bad'), cause);
    });
  }

  it('does not take a deleted hook.cjs for an old one, and repairs it', async () => {
    rmSync(pathOf('.claude/truthgate/hook.cjs'));
    const report = await doctorFromMenu();
    await shows(report, /Install or update[^]*files are missing/);
    await fromMenu('Repair the hook');
    await answerInstaller();
    await confirm('Install');
    await shows(statusItem, /hook on/);
  });

  it("is followed by the doctor's page while that is open", async () => {
    rmSync(pathOf('.claude/truthgate/hook.cjs'));
    await (await doctorFromMenu()).getByRole('button', { name: 'Install or update' }).click();
    await answerInstaller();
    await confirm('Install');
    await pageShows('The hook in', /The installed hook ran/);
  });

  it('is outdated with an earlier release, until that is updated', async () => {
    edit('.claude/truthgate/installed.json', (manifest) => ({ ...manifest, version: '0.9.0' }));
    await shows(statusItem, /hook outdated/);
    await fromMenu('Update the hook');
    await answerInstaller();
    await confirm('Install');
    await shows(statusItem, /hook on/);
  });

  it('says so when no rule blocks', async () => {
    edit(CONFIG, allAt('warn'));
    await shows(statusItem, /hook only warns/);
  });

  it('leads to the line of a broken config, which no install pretends to fix', async () => {
    addTrailingComma(CONFIG);
    const report = await doctorFromMenu();
    assert.doesNotMatch(await report.innerText(), /Install or update/);
    await takePictures('Doctor on a broken config');
    await report.getByRole('button', { name: /^\.claude\/truthgate\/config\.json:\d+:\d+$/ }).click();
    assert.equal((await cursorLineIn(/config\.json$/)).trim(), '"allow": [],');

    await palette('Install Claude Hooks');
    await pick('Who gets the hook?', 'Project');
    await notification(/config\.json:\d+:\d+: JSON allows no trailing comma/);
  });

  it('is not "up to date" after an install that leaves a fault', async () => {
    edit(CONFIG, (config) => ({ ...config, evidense: 'both' }));
    await palette('Install Claude Hooks');
    await answerInstaller();
    await notification(/needs no update\. But it is not protecting you.*"evidense"/);
    await takePictures('An install that leaves a fault');
  });

  it('is not "not installed" to Uninstall when the settings are broken', async () => {
    addTrailingComma(SETTINGS);
    const broken = read(SETTINGS);
    await shows(statusItem, /hook not protecting you/);
    await palette('Uninstall Claude Hooks');
    const told = await notification(/settings\.json:\d+:\d+: JSON allows no trailing comma/);
    await takePictures('Uninstall from broken settings');
    await told.getByRole('button', { name: 'Open settings.json' }).click();
    assert.equal(await cursorLineIn(/settings\.json$/), '  },');
    assert.equal(read(SETTINGS), broken);
  });
});
