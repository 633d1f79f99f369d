// The window as a person meets it. The suite runs inside the extension host, and reaches the window through the
// browser's debugging port, so one test can both press what a user presses and ask the editor's API.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { eventually, MOMENT_MS, PATIENCE_MS } from './eventually.js';

export const vscode = createRequire(import.meta.url)('vscode');

const { debugPort, pictures } = JSON.parse(process.env.TRUTHGATE_SUITE);
const browser = await eventually(() => chromium.connectOverCDP(`http://127.0.0.1:${debugPort}`));

export const page = await eventually(() => browser.contexts()[0].pages()[0] ?? assert.fail('There is no window.'));
page.setDefaultTimeout(PATIENCE_MS);

const quickInput = page.locator('.quick-input-widget');

export const run = (command, ...args) => vscode.commands.executeCommand(command, ...args);

/** Runs one of our commands by its title in the Command Palette. */
export async function palette(title) {
  await run('workbench.action.quickOpen', `>Truthgate: ${title}`);
  await clickRow(`Truthgate: ${title}`);
}

/** Answers the quick pick whose placeholder holds `question`. */
export async function pick(question, label) {
  await asked(question);
  await clickRow(label);
}

/** Flips some boxes of a quick pick that takes several answers, and accepts it. */
export async function toggle(question, ...labels) {
  await asked(question);
  for (const label of labels) {
    await quickInput.locator('.quick-input-box input').fill(label);
    await clickRow(label);
  }
  await quickInput.getByRole('button', { name: 'OK', exact: true }).click();
}

export async function type(prompt, text) {
  await quickInput.locator('.quick-input-message', { hasText: prompt }).waitFor();
  const input = quickInput.locator('.quick-input-box input');
  await input.fill(text);
  await input.press('Enter');
}

export function asked(question) {
  return quickInput.getByPlaceholder(question).waitFor();
}

function clickRow(label) {
  return quickInput.locator('.label-name').getByText(label, { exact: true }).first().click();
}

/** Waits for a notification. They are read in the centre, where none times out or is pushed aside. */
export async function notification(text) {
  const found = page.locator('.notifications-center .notification-list-item', { hasText: text }).first();
  await eventually(async () => {
    await run('notifications.showList');
    assert.ok(await found.isVisible(), `No notification says ${text}, in ${JSON.stringify(await notificationTexts())}`);
  });
  return found;
}

export async function notificationTexts() {
  await run('notifications.showList');
  return page.locator('.notifications-center .notification-list-item-message').allInnerTexts();
}

/** Waits for the page, or the Markdown preview, that has this heading, and returns its body. */
export function webview(heading) {
  return eventually(async () => {
    for (const frame of page.frames().filter((candidate) => candidate.url().includes('fake.html'))) {
      const isActive = (await (await frame.frameElement()).getAttribute('id')) === 'active-frame';
      if (isActive && (await frame.getByRole('heading', { name: heading }).first().isVisible()))
        return frame.locator('body');
    }
    assert.fail(`No page has the heading ${heading}.`);
  });
}

/** Waits until the page with this heading shows a match, though it may be loading afresh. */
export function pageShows(heading, pattern) {
  return eventually(async () =>
    assert.match(await (await webview(heading)).innerText({ timeout: MOMENT_MS }), pattern),
  );
}

/** Waits until what `locator` shows matches `pattern`. */
export function shows(locator, pattern) {
  return eventually(async () => {
    const text = (await locator.allInnerTexts()).join('\n');
    assert.match(text.replaceAll('\u00a0', ' '), pattern);
  });
}

/** Asks for the hover at the cursor until it matches, since the server may still be starting. */
export function hover(pattern) {
  const shown = page.locator('.editor-instance .monaco-hover:visible');
  return eventually(async () => {
    if (!(await shown.isVisible())) await run('editor.action.showHover');
    assert.match(await shown.innerText({ timeout: MOMENT_MS }), pattern);
    return shown;
  });
}

/** Asks for completions at the cursor, and returns the row with this label. */
export function suggestion(label) {
  const row = page.locator('.suggest-widget.visible .monaco-list-row', { hasText: label }).first();
  return eventually(async () => {
    await run('editor.action.triggerSuggest');
    await row.waitFor({ timeout: MOMENT_MS });
    return row;
  });
}

export const statusItem = page.locator('[id="truthgate.truthgate.status"]');

export function treeRow(text) {
  return page.locator('.sidebar .monaco-list-row:visible', { hasText: text }).first();
}

/** Opens every spec in the Testing view. */
export async function expandChecks() {
  const collapsed = page.locator('.test-explorer .monaco-tl-twistie.collapsed');
  while ((await collapsed.count()) > 0) await collapsed.first().click({ timeout: MOMENT_MS });
}

export async function takePicture(name) {
  // The title bar only says that this is a test.
  const { y, height, width } = await page.locator('.part.titlebar').boundingBox();
  await page.screenshot({
    clip: { x: 0, y: y + height, width, height: 10_000 },
    path: join(pictures, `${name.replace(/\W+/g, '-')}.png`),
  });
}

const THEME_CLASSES = {
  'Dark Modern': 'vs-dark',
  'Light Modern': 'vs',
  'Default High Contrast': 'hc-black',
  'Default High Contrast Light': 'hc-light',
};

export const THEMES = Object.keys(THEME_CLASSES);

export async function useTheme(name) {
  await vscode.workspace.getConfiguration('workbench').update('colorTheme', name, vscode.ConfigurationTarget.Global);
  await page.locator(`.monaco-workbench.${THEME_CLASSES[name]}`).waitFor();
}

/** Pictures the window in the light theme and in the dark one, in which it leaves it. */
export async function takePictures(name) {
  for (const [theme, suffix] of [
    ['Light Modern', 'light'],
    ['Dark Modern', 'dark'],
  ]) {
    await useTheme(theme);
    // A page is told of the theme after the window.
    await page.waitForTimeout(500);
    await takePicture(`${name} ${suffix}`);
  }
}
