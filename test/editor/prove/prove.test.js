// The manual's picture is taken on the way.
import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { git } from '../../support/repositories.js';
import { writeFiles } from '../../support/scratch.js';
import { CHANGE, PROJECT } from '../support/changed-project.js';
import { cursorLineIn, findingsIn, open, pathOf, placeCursor, read, replace } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { isRunning } from '../../support/running.js';
import { gutterIcons, hasMarks, hasProblems, waive, whenPartlyDecided } from '../support/proofs.js';
import {
  hover,
  notification,
  notificationTexts,
  page,
  palette,
  pick,
  run,
  shows,
  statusItem,
  takePicture,
  THEMES,
  type,
  useTheme,
  vscode,
} from '../support/workbench.js';

const [SOURCE, TESTS] = ['src/shipping.js', 'test/shipping.test.js'];
const PINNED = 'if (order.subtotal >= 5000) {';
const UNNOTICED = 'return 1299;';
const COVERED = 'return items.reduce((sum, item) => sum + item.cents, 0);';
const SKIPPED = "test.skip('counts an empty cart as zero', () => {";

const FRESH = { [PINNED]: 'pinned', [UNNOTICED]: 'unnoticed', [COVERED]: 'covered', 'return 499;': undefined };
const STALE = Object.fromEntries(Object.entries(FRESH).map(([line, mark]) => [line, mark && `stale ${mark}`]));
const NONE = Object.fromEntries(Object.keys(FRESH).map((line) => [line, undefined]));

const problems = page.locator('.markers-panel');
const setting = (name, value) =>
  vscode.workspace.getConfiguration('truthgate').update(name, value, vscode.ConfigurationTarget.Global);
const write = (files) => writeFiles(pathOf(''), files);

/** Puts the last commit on disk with `change` over it, and waits until the editor has read it. */
async function changeTo(change) {
  await run('truthgate.clearProof');
  git(pathOf(''), 'checkout', '--', '.');
  git(pathOf(''), 'clean', '-dfx');
  write(change);
  for (const name of [SOURCE, TESTS, 'truthgate.yaml']) {
    const document = await open(name);
    await run('workbench.action.files.revert');
    await eventually(() => assert.equal(document.getText(), read(name)));
  }
  return open(SOURCE);
}

async function proved(change = CHANGE) {
  const source = await changeTo(change);
  await run('truthgate.prove');
  return source;
}

/** Starts a run whose check waits for `release`, and returns the check's process id. */
async function startHeld() {
  rmSync(pathOf('build/pid'), { force: true });
  write({ 'build/hold': '' });
  await palette('Prove Change');
  return eventually(() => Number(read('build/pid')) || assert.fail('No pid yet.'));
}

const release = () => rmSync(pathOf('build/hold'));

/** The editor's own Git extension throws an uncaught EPIPE when a repository vanishes under one of its commands. */
async function closeRepository() {
  const api = vscode.extensions.getExtension('vscode.git').exports.getAPI(1);
  await run('git.close');
  await eventually(() => assert.equal(api.repositories.length, 0));
}

async function takePictures(name) {
  for (const theme of ['Light Modern', 'Dark Modern']) {
    await useTheme(theme);
    await takePicture(`${name} in ${theme}`);
  }
}

async function hideNotifications() {
  await run('notifications.clearAll');
  await run('notifications.hideList');
}

describe('Prove Change', () => {
  after(() => useTheme('Dark Modern'));

  it("runs from Source Control's title bar, and marks the ranges as they are decided", async () => {
    await open(SOURCE);
    await run('workbench.view.scm');
    await page.locator('.sidebar .scm-view').getByText('shipping.test.js').first().waitFor();
    await run('workbench.scm.history.removeView');
    const partlyDecided = whenPartlyDecided();
    await page.locator('.sidebar').getByRole('button', { name: 'Prove Change' }).click();
    await partlyDecided;
    await page.mouse.move(0, 0);
    await takePicture('running');
    await notification(/truthgate\.yaml: NOT PROVED: 1 weakened, \d unnoticed, \d covered, \d pinned.*main/);
    await hasMarks(FRESH);
    await shows(statusItem, /change NOT PROVED ·/);
  });

  it('lists the unnoticed and the weakened line in Problems, and shows the mutant on hover', async () => {
    await hasProblems(await open(TESTS), [['weakened', SKIPPED]]);
    const source = await open(SOURCE);
    await hasProblems(source, [['unnoticed', UNNOTICED]]);
    await run('workbench.panel.markers.view.focus');
    await shows(problems, /Unnoticed: [^]*Weakened: .*counts an empty cart/);
    await hideNotifications();
    await placeCursor(source, 'return 12');
    await hover(/Surviving mutant: .+\s+- return 1299;\s+\+ return/);
    await takePicture('prove');
    await page.keyboard.press('Escape');
    await placeCursor(source, 'subtotal >=');
    await hover(/Pinned: .*tests/);
  });

  it('gives each outcome a shape of its own, in every theme', async () => {
    const source = await open(SOURCE);
    await run('workbench.panel.markers.view.focus');
    const colours = new Set();
    for (const theme of THEMES) {
      await useTheme(theme);
      await hasMarks(FRESH);
      const icons = await gutterIcons();
      assert.equal(new Set(icons.map(({ svg }) => svg.split('</title>')[1])).size, 3);
      colours.add(`${/Light/.test(theme)} ${/stroke="(.*?)"/.exec(icons[0].svg)[1]}`);
      await placeCursor(source, 'return 12');
      await hover(/Surviving mutant/);
      await takePicture(`prove in ${theme}`);
      await page.keyboard.press('Escape');
    }
    assert.equal(colours.size, 2);
    assert.equal(new Set([...colours].map((colour) => colour.split(' ')[1])).size, 2);
    await useTheme('Dark Modern');
  });

  it('stays fresh when ignored files change, and goes stale when a test changes on disk', async () => {
    await open(SOURCE);
    write({ 'build/report.txt': 'done\n', '.truthgate/note.txt': 'x\n', [SOURCE]: CHANGE[SOURCE] });
    // Nothing shows that the watcher has reported these.
    await sleep(2000);
    await hasMarks(FRESH);
    write({ 'test/more.test.js': '' });
    await hasMarks(STALE);
    await shows(statusItem, /NOT PROVED \(stale\)/);
  });

  it('follows the lines of a file that changes while it is closed', async () => {
    write({ [SOURCE]: `// Prices are in cents.\n\n${CHANGE[SOURCE]}` });
    const source = await open(SOURCE);
    await eventually(() => assert.match(source.getText(), /Prices/));
    await hasProblems(source, [['unnoticed', UNNOTICED]]);
    await hasMarks(STALE);
  });

  it('saves unsaved files first, and goes stale on typing', async () => {
    const source = await changeTo(CHANGE);
    const tests = await open(TESTS);
    await replace(tests, 'test.skip', 'test');
    await open(SOURCE);
    await run('truthgate.prove');
    assert.doesNotMatch(read(TESTS), /skip/);
    await hasProblems(tests, []);
    await hasMarks(FRESH);

    await placeCursor(source, 'return 0;');
    await page.keyboard.type('\n// Free.');
    await hasMarks(STALE);
    const [{ message }] = await hasProblems(source, [['unnoticed', UNNOTICED]]);
    assert.match(message, /^\(stale\) Unnoticed/);
    await placeCursor(source, 'subtotal >=');
    await hover(/Pinned: [^]*Stale/);
    await takePictures('stale');
    await page.keyboard.press('Escape');
    await replace(source, UNNOTICED + '\n', '');
    await hasProblems(source, []);
  });

  it('writes a waiver only with a reason, for one finding after another', async () => {
    const source = await proved();
    await waive(source, 'return 12', 'Waive the unnoticed change in "shippingCost"');
    await type('The reason', '  ');
    await shows(page.locator('.quick-input-message'), /without a reason does not count/);
    await takePicture('reason');
    await type('without a reason', 'the carrier sets this price');
    await hasProblems(source, []);
    assert.match(source.getText(), /\n {4}\/\/ truthgate-waive: the carrier sets this price\n {4}return 1299;/);
    await run('workbench.action.focusActiveEditorGroup');
    await run('undo');
    await hasProblems(source, [['unnoticed', UNNOTICED]]);
    await run('redo');

    const tests = await open(TESTS);
    await waive(tests, 'test.sk', 'Waive the weakening of', 'carts are never empty');
    await hasProblems(tests, []);
    await run('truthgate.prove');
    await notification(/truthgate\.yaml: PROVED: .*2 waivers/);
    await shows(statusItem, /change PROVED with waivers ·/);
    const [{ severity }] = await hasProblems(tests, [['waiver-added', '// truthgate-waive: carts are never empty']]);
    assert.equal(severity, vscode.DiagnosticSeverity.Information);
  });

  it('shows the finding of a deleted file in the spec, and waives it there', async () => {
    await changeTo({});
    rmSync(pathOf('test/label.test.js'));
    await run('truthgate.prove');
    const spec = await open('truthgate.yaml');
    const [{ message }] = await hasProblems(spec, [['weakened', 'checks:']]);
    assert.match(message, /^test\/label\.test\.js \(deleted\): Weakened: /);
    await run('workbench.panel.markers.view.focus');
    await takePicture('deleted');
    await waive(spec, 'checks', 'Waive all of test/label.test.js in the spec', 'labels are printed elsewhere');
    await hasProblems(spec, []);
    await run('truthgate.prove');
    await hasProblems(spec, [['waiver-added', '# truthgate-waive test/label.test.js: labels are printed elsewhere']]);
  });

  it('shows a changed expectation old beside new, the worst outcome of a shared line, and Markdown in code as text', async () => {
    const link = "'``` [x](command:a.b) <b>y</b> https://example.com'";
    const source = await proved({
      [SOURCE]: PROJECT[SOURCE].replace('return 499;', `if (order.gift) return ${link};\n  return 599;`),
      [TESTS]: PROJECT[TESTS].replace('499', '599'),
    });
    await (await notification(/Read the changed expectations/)).getByRole('button', { name: 'Show Problems' }).click();
    await shows(problems, /Changed expectation: "charges for a small order"[^]*- .*499[^]*\+ .*599/);
    assert.deepEqual(
      findingsIn(await open(TESTS)).map(({ code }) => code),
      ['expectation-changed'],
    );
    await open(SOURCE);
    await hideNotifications();
    await hasMarks({ [`if (order.gift) return ${link};`]: 'unnoticed', 'return 599;': 'pinned' });
    await placeCursor(source, 'command:');
    const shown = await hover(/Surviving mutant[^]*\[x\]\(command:a\.b\)\s<b>y<\/b>[^]*Covered/);
    assert.equal(await shown.locator('.markdown-hover :is(a, b)').count(), 0);
    await takePictures('expectation');
    await page.keyboard.press('Escape');
  });

  it('names a failing check and what it does on the base, and says why nothing is decided', async () => {
    const source = await proved({ [SOURCE]: PROJECT[SOURCE].replace('499', '498') });
    const failure = await notification(/FAIL: 1 check failed.*The check "tests" failed\. It passes on the base/);
    await takePicture('failed');
    await failure.getByRole('button', { name: 'Show Log' }).click();
    await eventually(() => {
      const log = vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'output');
      assert.match(log.getText(), /The check "tests" failed[^]*498/);
    });
    await hideNotifications();
    await open(SOURCE);
    await hasMarks({ 'return 498;': 'inconclusive' });
    await placeCursor(source, 'return 49');
    await hover(/Inconclusive: .*check/);
    await takePictures('inconclusive');
    await page.keyboard.press('Escape');
  });

  it('on Cancel ends the check, and leaves no mark and no verdict', async () => {
    await changeTo(CHANGE);
    const pid = await startHeld();
    await hasMarks({ [PINNED]: 'pending' });
    await takePictures('pending');
    await (await notification('Proving')).getByRole('button', { name: 'Cancel' }).click();
    await eventually(() => assert.ok(!isRunning(pid)));
    await hasMarks(NONE);
    assert.doesNotMatch(await statusItem.innerText(), /change/);
    await eventually(async () => assert.deepEqual(await notificationTexts(), []));
  });

  it('replaces a run with the next, and is stale from the start after an edit during it', async () => {
    await changeTo(CHANGE);
    const first = await startHeld();
    await startHeld();
    assert.ok(!isRunning(first));
    write({ [TESTS]: `// Shipping.\n${CHANGE[TESTS]}` });
    release();
    await notification(/NOT PROVED.*already stale/);
    await eventually(async () => assert.equal((await notificationTexts()).length, 1));
    await hasMarks(STALE);
    await hasProblems(await open(TESTS), [['weakened', SKIPPED]]);
  });

  it('clears the marks from the status menu', async () => {
    const source = await open(SOURCE);
    await hasMarks(STALE);
    await palette('Show Status');
    await pick('What next?', 'Clear the proof marks');
    await hasMarks(NONE);
    await hasProblems(source, []);
  });

  it('names a mistake in the spec', async () => {
    await proved({ ...CHANGE, 'truthgate.yaml': `${PROJECT['truthgate.yaml']}    colour: red\n` });
    const failure = await notification(/could not run on truthgate\.yaml: .*truthgate\.yaml:5:/);
    await hasMarks(NONE);
    await failure.getByRole('button', { name: 'Open Spec' }).click();
    await cursorLineIn(/truthgate\.yaml$/);
  });

  it('says what to do without git, in a shallow clone and without a base, and takes a base from the settings', async () => {
    const fails = async (pattern) => {
      await run('notifications.clearAll');
      await run('truthgate.prove');
      return notification(pattern);
    };
    await closeRepository();
    await changeTo(CHANGE);
    renameSync(pathOf('.git'), pathOf('../git'));
    const noGit = await fails(/could not run on truthgate\.yaml: prove needs git.*Run `git init`/);
    await noGit.getByRole('button', { name: 'Show Log' }).waitFor();
    await takePicture('no git');
    renameSync(pathOf('../git'), pathOf('.git'));

    git(pathOf(''), 'branch', '--move', 'release');
    git(pathOf(''), 'switch', '--create', 'work');
    write({ '.git/shallow': `${git(pathOf(''), 'rev-parse', 'HEAD')}\n` });
    await fails(/shallow clone\. Run `git fetch --unshallow`/);
    rmSync(pathOf('.git/shallow'));

    const failure = await fails(/no default branch was found\. Name the base with the setting truthgate\.proveBase/);
    await takePicture('no base');
    await failure.getByRole('button', { name: 'Open Settings' }).click();
    await shows(page.locator('.settings-editor'), /Prove Base[^]*Prove Budget/);
    await run('workbench.action.closeActiveEditor');
    await setting('proveBase', 'release');
    await open(SOURCE);
    await run('truthgate.prove');
    await notification(/NOT PROVED.*The base is release/);
    await hasMarks(FRESH);
  });

  it('keeps to the budget of the settings, and shows no green for what it left undecided', async () => {
    await setting('proveBudget', 'soon');
    const source = await proved({ [SOURCE]: CHANGE[SOURCE].replace('1299', '1399') });
    await notification(/"soon" is no budget/);
    await setting('proveBudget', '0.001s');
    await run('truthgate.prove');
    await notification(/UNVERIFIED.*time ran out/);
    await shows(statusItem, /change UNVERIFIED ·/);
    await hasMarks({ [PINNED]: 'inconclusive', [COVERED]: 'inconclusive' });
    await hideNotifications();
    await placeCursor(source, 'subtotal >=');
    await hover(/time ran out.*raise the setting truthgate\.proveBudget/);
  });
});
