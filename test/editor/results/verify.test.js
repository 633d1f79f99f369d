// The status item, the Testing view, the labels and the notification agree, and none is green without cause.
import assert from 'node:assert/strict';
import { readdirSync, renameSync, rmSync } from 'node:fs';
import { isRunning } from '../../support/running.js';
import { writeFiles } from '../../support/scratch.js';
import { hasState, turnOnContinuousRun } from '../support/checks.js';
import { open, pathOf, read, replace } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import {
  notification,
  notificationTexts,
  page,
  palette,
  pick,
  run,
  shows,
  statusItem,
  takePictures,
  treeRow,
  vscode,
} from '../support/workbench.js';

const FILES = {
  '.gitignore': 'out/\n',
  'README.md': '# Shop\n',
  'src/sum.js': 'exports.sum = (a, b) => a + b;\n',
  'test/sum.test.js': "require('node:assert').equal(1 + 2, 3);\n",
  // It runs until the test lets it go.
  'wait.js': `const fs = require('fs');
fs.mkdirSync('out', { recursive: true });
fs.appendFileSync('out/pids', process.pid + ' ');
setInterval(() => fs.existsSync('out/go') && process.exit(), 50);
`,
};

const contains = (name, text, path = 'README.md') => ({ name, type: 'file_contains', path, contains: text });
const command = (name, line) => ({ name, type: 'command', run: line });
const TITLED = contains('has a title', '# Shop');
const WAITS = { ...command('waits', 'node wait.js'), control: false };

const specRows = page.locator('.test-explorer .monaco-list-row[aria-level="1"]');

const write = (files) => writeFiles(pathOf(''), files);
const lineOf = ([key, value], index) => `  ${index === 0 ? '-' : ' '} ${key}: ${JSON.stringify(value)}\n`;
const specOf = (...checks) => `checks:\n${checks.flatMap((check) => Object.entries(check).map(lineOf)).join('')}`;
const verify = (name = 'truthgate.yaml') => run('truthgate.verify', vscode.Uri.file(pathOf(name)));
const pids = () => read('out/pids').trim().split(' ').map(Number);
const hasStarted = (count = 1) => eventually(() => assert.equal(pids().length, count));
const hasIcon = (locator, icon) => locator.locator(`.codicon-${icon}`).first().waitFor();

async function hasLabels(expected) {
  const labels = () =>
    page
      .locator('.editor-instance .view-line span')
      .evaluateAll((spans) => spans.map((span) => globalThis.getComputedStyle(span, '::after').content));
  await eventually(async () =>
    assert.deepEqual(
      (await labels())
        .filter((text) => text.includes('verified'))
        .map(JSON.parse)
        .sort(),
      expected,
    ),
  );
}

describe('what the editor says of a run', () => {
  beforeEach(() => write(FILES));

  afterEach(async () => {
    for (const name of readdirSync(pathOf(''))) rmSync(pathOf(name), { recursive: true });
    await shows(statusItem, /Truthgate ·/);
    await shows(specRows, /^$/);
  });

  it('is PASS when the checks write only what git ignores, and stale once a checked file of those goes', async () => {
    write({ 'out/go': '', 'truthgate.yaml': specOf(WAITS, { name: 'built', type: 'file_exists', path: 'out/pids' }) });
    await verify();
    await notification(/PASS: 2 verified \(1 without a control\)/);
    await hasIcon(statusItem, 'pass');
    rmSync(pathOf('out/pids'));
    await shows(statusItem, /PASS \(stale, 1 without a control\)/);
  });

  it('is stale when a file changes on disk during the run', async () => {
    write({ 'truthgate.yaml': specOf(TITLED, WAITS) });
    await open('truthgate.yaml');
    const verifying = verify();
    await hasStarted();
    await shows(statusItem, /verifying/);
    write({ 'README.md': 'No title\n', 'out/go': '' });
    await verifying;
    await notification(/PASS \(stale\).*README\.md changed during the run/);
    await shows(statusItem, /PASS \(stale/);
    await hasState('has a title', /outdated/);
    await shows(treeRow('has a title'), /stale/);
    await hasLabels([]);
    await takePictures('stale');
  });

  it('is about the edits that were unsaved', async () => {
    write({ 'truthgate.yaml': specOf(TITLED) });
    await replace(await open('README.md'), '# Shop', 'No title');
    await palette('Verify');
    await notification(/FAIL: 1 failed/);
    await shows(statusItem, /FAIL ·/);
  });

  it('is stale when the user has saving before tests turned off', async () => {
    const settings = vscode.workspace.getConfiguration('testing');
    await settings.update('saveBeforeTest', false, true);
    write({ 'truthgate.yaml': specOf(TITLED) });
    await replace(await open('README.md'), '# Shop', 'No title');
    await verify();
    await settings.update('saveBeforeTest', undefined, true);
    await notification(/PASS \(stale\).*unsaved edits of README\.md/);
    assert.equal(read('README.md'), '# Shop\n');
  });

  it('is no PASS while another spec could not run, and counts one that was not run', async () => {
    write({
      'truthgate.yaml': specOf(TITLED),
      'api.truthgate.yaml': specOf({ name: 'typo', type: 'command', rnu: 'ls' }),
    });
    await hasState('typo', /Not yet run/);
    await verify();
    await shows(statusItem, /PASS \(1 of 2 specs\)/);
    await palette('Verify');
    await pick('Which spec?', 'All specs');
    await shows(statusItem, /UNVERIFIED/);
    assert.match(await statusItem.getAttribute('aria-label'), /api\.truthgate\.yaml: UNVERIFIED: it could not run/);
  });

  it('stays FAIL when one passing check is run beside red ones, and is PARTIAL before they ran', async () => {
    write({ 'truthgate.yaml': specOf(TITLED, ...['MIT', 'Usage', 'Install'].map((word) => contains(word, word))) });
    const runOne = async () => {
      await treeRow('has a title').hover();
      await treeRow('has a title').getByLabel('Run Test').click();
    };
    const receipts = () => read('.truthgate/receipts.jsonl').trim().split('\n').length;
    await hasState('has a title', /Not yet run/);
    await runOne();
    await shows(statusItem, /PARTIAL \(1 of 4 checks\)/);
    await takePictures('partial');
    await verify();
    await runOne();
    await eventually(() => assert.equal(receipts(), 3));
    await shows(statusItem, /FAIL ·/);
    assert.match(await statusItem.getAttribute('aria-label'), /FAIL: 3 failed, 1 verified/);
  });

  for (const [title, move, rowsLeft] of [
    ['renamed', () => renameSync(pathOf('api/truthgate.yaml'), pathOf('api/new.truthgate.yaml')), /new\.truthgate/],
    ['removed', () => rmSync(pathOf('api/truthgate.yaml')), /^$/],
    ['in a renamed folder', () => renameSync(pathOf('api'), pathOf('web')), /web\/truthgate/],
  ]) {
    it(`forgets a spec that is ${title}, though its tab is open`, async () => {
      write({ 'api/truthgate.yaml': specOf(contains('licensed', 'MIT', '../README.md')) });
      await open('api/truthgate.yaml');
      await verify('api/truthgate.yaml');
      await hasState('licensed', /Failed/);
      move();
      await shows(statusItem, /Truthgate ·/);
      await shows(specRows, rowsLeft);
    });
  }

  it('says that a check is weak', async () => {
    write({ 'truthgate.yaml': specOf(command('tests pass', 'node test/sum.test.js')) });
    await open('truthgate.yaml');
    await verify();
    await hasIcon(await notification(/PASS: 1 verified \(1 weak\)/), 'warning');
    await shows(statusItem, /PASS \(1 weak\)/);
    await hasState('tests pass', /Passed/);
    await shows(treeRow('tests pass'), /⚠ verified, weak/);
    await hasLabels(['verified, weak']);
    await takePictures('weak');
  });

  it('gives each verdict its own icons, and prints it under its own check', async () => {
    const checks = [
      TITLED,
      command('smoke', 'echo ok'),
      contains('licensed', 'MIT'),
      command('schema', 'absent-program'),
    ];
    write({ 'truthgate.yaml': specOf(...checks) });
    await open('truthgate.yaml');
    await verify();
    await hasState('schema', /Errored/);
    await hasState('smoke', /Failed/);
    await shows(treeRow('smoke'), /⊘ FAIL_CONSTANT/);
    await run('notifications.clearAll');
    await run('testing.showMostRecentOutput');
    await takePictures('verdicts');
    await run('workbench.action.toggleMaximizedPanel');
    const output = page.locator('.panel .xterm-rows');
    for (const printed of [
      /has a title\s+verified/,
      /smoke\s+FAIL_CONSTANT/,
      /licensed\s+failed/,
      /schema\s+unverified/,
    ]) {
      await shows(output, printed);
    }
    await takePictures('output');
    await run('workbench.action.toggleMaximizedPanel');
  });

  it('keeps no result of a spec that has become invalid', async () => {
    write({ 'truthgate.yaml': specOf(TITLED, contains('names the shop', 'Shop')) });
    const spec = await open('truthgate.yaml');
    await verify();
    await hasLabels(['verified, proved able to fail', 'verified, proved able to fail']);
    await replace(spec, 'contains: "Shop"', 'contians: "Shop"');
    await verify();
    await hasState('has a title', /Skipped/);
    await shows(treeRow('has a title'), /^has a title\s*not run/);
    await shows(statusItem, /UNVERIFIED/);
    await hasLabels([]);
    await takePictures('invalid');
  });

  it('names the step of a control once', async () => {
    const slowWhenConfined = `require('./src/sum.js');
const fs = require('fs');
if (fs.existsSync('out/ran')) setInterval(() => {}, 1000);
else fs.writeFileSync('out/ran', '');
`;
    write({
      'out/.keep': '',
      'start.js': slowWhenConfined,
      'truthgate.yaml': specOf(command('starts', 'node start.js')),
    });
    const verifying = verify();
    const progress = await notification(/starts \(control, (?!control)/);
    await hasState('starts', /Running/);
    await shows(treeRow('starts'), /^starts\s*control, (?!control)/);
    await progress.getByRole('button', { name: 'Cancel' }).click();
    await verifying;
    await shows(treeRow('starts'), /^starts\s*$/);
  });

  it('is of the second Verify, which ends the first', async () => {
    write({ 'truthgate.yaml': specOf(WAITS) });
    const first = verify();
    await hasStarted();
    const second = verify();
    await hasStarted(2);
    assert.deepEqual(pids().map(isRunning), [false, true]);
    write({ 'out/go': '' });
    await Promise.all([first, second]);
    await notification('PASS');
    assert.equal(read('.truthgate/receipts.jsonl').trim().split('\n').length, 1);
  });

  it('is in plain words when the server is restarted meanwhile', async () => {
    write({ 'truthgate.yaml': specOf(WAITS) });
    const verifying = verify();
    await hasStarted();
    await run('truthgate.restartServer');
    await verifying;
    await notification('The server was restarted or stopped before it had finished');
    await takePictures('restart');
    assert.doesNotMatch((await notificationTexts()).join(), /Pending response|disposed/);
    await eventually(() => assert.ok(!isRunning(pids()[0])));
  });

  it('goes on in a continuous run when its check is renamed, and says when the check is gone', async () => {
    write({ 'truthgate.yaml': specOf(contains('names the shop', 'Shop'), TITLED) });
    const spec = await open('truthgate.yaml');
    await hasState('has a title', /Not yet run/);
    await turnOnContinuousRun('has a title');
    await replace(spec, 'has a title', 'has a heading');
    await spec.save();
    await hasState('has a heading', /Passed/);
    await hasState('names the shop', /Not yet run/);

    await replace(spec, spec.getText(), specOf(contains('names the shop', 'Shop')));
    await spec.save();
    await notification('Continuous Run has nothing to run: "has a heading" is gone');
    await takePictures('continuous');
    await run('testing.stopContinuousRun');
  });

  it('does not vouch for a receipt log with an unsaved edit, and never saves that', async () => {
    write({ 'truthgate.yaml': specOf(TITLED) });
    await verify();
    await replace(await open('.truthgate/receipts.jsonl'), 'has a title', 'tampered');
    await palette('Check Receipts');
    await notification('has an unsaved edit');
    assert.doesNotMatch((await notificationTexts()).join(), /chain valid/);
    await takePictures('receipts');
    await verify();
    assert.doesNotMatch(read('.truthgate/receipts.jsonl'), /tampered/);
  });
});
