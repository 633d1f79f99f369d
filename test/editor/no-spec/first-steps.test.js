import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { cursorLineIn, pathOf } from '../support/documents.js';
import { eventually, MOMENT_MS } from '../support/eventually.js';
import { answerInstaller, confirm, hooksInTerminal } from '../support/hook.js';
import { pastSession } from '../support/past-session.js';
import { runningServers } from '../support/processes.js';
import {
  asked,
  notification,
  page,
  palette,
  run,
  shows,
  statusItem,
  takePictures,
  vscode,
  webview,
} from '../support/workbench.js';

/** Longer than the walkthrough takes to move its focus. */
const SETTLE_MS = 1000;

const stepOf = (id) => page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
const ticksOf = (id) => stepOf(id).locator('.codicon.complete');

const openWalkthrough = () => run('workbench.action.openWalkthrough', 'truthgate.truthgate#start');

/** Opens a step and presses its button at once, before the walkthrough has moved the focus to that step. */
async function pressInWalkthrough(id, label) {
  await run('notifications.hideList');
  // VS Code reads the extensions' walkthroughs only once it has shown a first one.
  await eventually(async () => {
    await run('workbench.action.closeAllGroups');
    await openWalkthrough();
    await stepOf(id).waitFor({ timeout: MOMENT_MS });
  });
  await stepOf(id).evaluate((step, text) => {
    step.click();
    [...step.querySelectorAll('.monaco-button')].find(({ textContent }) => textContent.trim() === text).click();
  }, label);
}

async function assertQuestionKeepsFocus(question) {
  await asked(question);
  await page.waitForTimeout(SETTLE_MS);
  await page.keyboard.type('x');
  assert.equal(await page.locator('.quick-input-box input').inputValue(), 'x');
}

// These follow one project from its first window, so they run in order.
describe('a project with no spec and no hook', () => {
  it('gets a status item only once the hook is installed, also from a terminal', async () => {
    await eventually(() => assert.ok(vscode.extensions.getExtension('truthgate.truthgate').isActive));
    await page.waitForTimeout(SETTLE_MS);
    assert.deepEqual([runningServers(), await statusItem.count()], [[], 0]);
    assert.equal(await page.locator('.activitybar :is([aria-label^="Truthgate"], [aria-label^="Testing"])').count(), 0);

    // A hook that does not work leaves the walkthrough's step open.
    writeFiles(process.env.HOME, { '.claude/settings.json': { disableAllHooks: true } });
    hooksInTerminal('install', '--scope', 'user');
    await shows(statusItem, /hook not protecting you/);
    hooksInTerminal('uninstall', '--scope', 'user');
    writeFiles(process.env.HOME, { '.claude/settings.json': {} });
    await shows(statusItem, /hook off/);
  });

  it('has nothing to pause', async () => {
    await palette('Pause Claude Hooks');
    await notification('The hook is not installed for this project, so there is nothing to pause.');
    await takePictures('nothing to pause');
  });

  it('leaves the keyboard with a wizard that the walkthrough starts, and ticks Install only for a hook', async () => {
    // The walkthrough moves the focus when its animation ends.
    await vscode.workspace.getConfiguration('workbench').update('reduceMotion', 'off', true);
    await pressInWalkthrough('pack', 'New Pack');
    await assertQuestionKeepsFocus('What should the hook learn?');
    await page.keyboard.press('Escape');

    await pressInWalkthrough('install', 'Install Claude Hooks');
    await assertQuestionKeepsFocus('Who gets the hook?');
    await page.keyboard.press('Escape');
    await page.waitForTimeout(SETTLE_MS);
    assert.equal(await ticksOf('install').count(), 0);

    await pressInWalkthrough('install', 'Install Claude Hooks');
    await answerInstaller();
    await confirm('Install');
    await ticksOf('install').waitFor();
    await takePictures('The walkthrough after an install');
    await vscode.workspace.getConfiguration('workbench').update('reduceMotion', 'on', true);
    hooksInTerminal('uninstall');
  });

  it('leaves the keyboard with a wizard over which the walkthrough opens, as it does in a first window', async () => {
    await palette('New Pack');
    await asked('What should the hook learn?');
    await openWalkthrough();
    await page.waitForTimeout(2 * SETTLE_MS);
    await page.keyboard.press('Enter');
    await asked('Whose pack is it?');
  });

  it('leaves nothing for git to commit after a local install', async () => {
    const git = (...args) => execFileSync('git', args, { cwd: pathOf(''), encoding: 'utf8', stdio: 'pipe' });
    git('init');
    await palette('Install Claude Hooks');
    await answerInstaller('Local');
    await shows(await webview('Install the hook'), /\.claude\/\.gitignore[^]*\/settings\.local\.json/);
    await confirm('Install');
    await notification('The installed hook ran');
    assert.equal(git('status', '--short', '--untracked-files'), '?? README.md\n');
  });

  it('audits transcripts that are chosen, and does not count a corrupt one as read', async () => {
    const [whole] = Object.values(pastSession(pathOf(''), 'git reset --hard HEAD~3'));
    const folder = scratchFolder({
      'saved/whole.jsonl': whole,
      'saved/torn.jsonl': whole.replace('\n', '\n{"ty\n'),
      'saved/noise.jsonl': 'noise',
    });
    await palette('Audit Past Sessions');
    const told = await notification('No agent has a transcript');
    await takePictures('Audit with no transcript');
    await told.getByRole('button', { name: 'Choose a Folder…' }).click();
    const input = page.locator('.quick-input-box input');
    await page.locator('.quick-input-list .monaco-list-row').first().waitFor();
    await input.fill(`${join(folder, 'saved')}/`);
    await page.waitForTimeout(SETTLE_MS);
    await page.locator('.quick-input-widget').getByRole('button', { name: 'OK', exact: true }).click();

    const report = await webview('Audit of saved');
    await shows(report, /read in full: 1 of 3[^]*torn\.jsonl:2[^]*noise\.jsonl[^]*git reset --hard/);
    await run('notifications.hideList');
    await takePictures('Audit of chosen transcripts');
    await report.getByRole('button', { name: /torn\.jsonl:2$/ }).click();
    assert.equal(await cursorLineIn(/torn\.jsonl$/), '{"ty');
  });
});
