import assert from 'node:assert/strict';
import { findingsIn, placeCursor } from './documents.js';
import { eventually, MOMENT_MS } from './eventually.js';
import { page, run, type } from './workbench.js';

/** The icons that are drawn in the gutter: for each, its line's text, its title and its SVG. */
export async function gutterIcons() {
  const drawn = await page.locator('.editor-instance .monaco-editor').evaluate((editor) => {
    const top = (element) => Math.round(element.getBoundingClientRect().top);
    const lines = new Map([...editor.querySelectorAll('.view-line')].map((line) => [top(line), line.textContent]));
    return [...editor.querySelectorAll('.glyph-margin-widgets > *')]
      .toSorted((a, b) => top(a) - top(b))
      .map((glyph) => [lines.get(top(glyph)), globalThis.getComputedStyle(glyph).backgroundImage]);
  });
  return drawn.flatMap(([line, image]) => {
    const [, data] = /base64,([^"]+)/.exec(image) ?? [];
    if (!data) return [];
    const svg = atob(decodeURIComponent(data));
    return [{ line: line.replaceAll('\u00a0', ' ').trim(), title: /<title>(.*)<\/title>/.exec(svg)[1], svg }];
  });
}

/** Waits for a frame that has both a pending mark and a decided one, which may be shown only briefly. */
export function whenPartlyDecided() {
  return page.waitForFunction(() => {
    const pending = [...globalThis.document.querySelectorAll('.glyph-margin-widgets > *')]
      .flatMap((glyph) => /base64,([^"]+)/.exec(globalThis.getComputedStyle(glyph).backgroundImage)?.[1] ?? [])
      .map((data) => atob(decodeURIComponent(data)).includes('<title>pending'));
    return pending.includes(true) && pending.includes(false);
  });
}

/** Waits until the lines with these texts have these marks. `undefined` is for none. */
export function hasMarks(expected) {
  return eventually(async () => {
    const icons = await gutterIcons();
    const titleOn = (text) => icons.find(({ line }) => line === text)?.title;
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((text) => [text, titleOn(text)])), expected);
  });
}

/** Waits until the document's findings are just these, each as its code and the text of its first line. */
export function hasProblems(document, expected) {
  return eventually(() => {
    const findings = findingsIn(document).toSorted((a, b) => a.range.start.compareTo(b.range.start));
    assert.deepEqual(
      findings.map(({ code, range }) => [code, document.lineAt(range.start.line).text.trim()]),
      expected,
    );
    return findings;
  });
}

/** Takes the quick fix with this title at the end of `text`, and answers its question if a reason is given. */
export async function waive(document, text, title, reason) {
  await placeCursor(document, text);
  const row = page.locator('.action-widget .monaco-list-row.focused', { hasText: title });
  // The light bulb's own request can displace this one.
  await eventually(async () => {
    await run('editor.action.quickFix');
    await row.waitFor({ timeout: MOMENT_MS });
  });
  await run('acceptSelectedCodeAction');
  if (reason === undefined) return;
  await type('The reason', reason);
}
