import assert from 'node:assert/strict';
import { join } from 'node:path';
import { lint } from '../../../server/src/lint/lint.ts';
import { startPass } from '../../../server/src/lint/proofs.ts';
import { specLinter } from '../../../server/src/lint/spec/linter.ts';
import { applyEdits } from '../../../server/src/system/edits.ts';
import { scratchFolder } from '../../support/scratch.js';

export const PROJECT = scratchFolder({ 'README.md': 'MIT', 'CHANGELOG.md': '', 'src/main.js': '', 'docs/a.md': '' });

export function sourceOf(text, folder = PROJECT) {
  return { path: join(folder, 'truthgate.yaml'), text, projectFolder: folder, env: {} };
}

export function lintSpec(text, { folder, levels = {} } = {}) {
  return lint(specLinter, sourceOf(text, folder), startPass().prove, new Map(Object.entries(levels)));
}

export const check = (...fields) => `checks:\n  - ${['name: a', ...fields].join('\n    ')}\n`;
export const searching = (...fields) => check('type: file_contains', 'path: README.md', ...fields);
export const quoted = (text) => `'${text.replaceAll("'", "''")}'`;
export const regex = (pattern) => searching(`regex: ${quoted(pattern)}`);
export const notRegex = (pattern) => searching(`not_regex: ${quoted(pattern)}`);
export const running = (run, ...fields) => check('type: command', `run: ${quoted(run)}`, ...fields);

export const unmarked = (marked) => marked.replace(/[«»]/g, '');
export const codesIn = (text, options) => lintSpec(text, options).map(({ code }) => code);

/** Asserts that the findings of one code cover exactly the stretches that `marked` puts between « and ». */
export function assertFlags(code, marked, options) {
  const text = unmarked(marked);
  const findings = lintSpec(text, options).filter((finding) => finding.code === code);
  const marks = findings.flatMap(({ span: { start, end } }) => [
    { span: { start, end: start }, text: '«' },
    { span: { start: end, end }, text: '»' },
  ]);
  assert.equal(applyEdits(text, marks), marked);
  return findings;
}

/** Asserts the marks, what the first finding's fix leaves, and that no finding of this code is left. */
export function assertFix(code, marked, fixed, fixIndex = 0) {
  const [{ fixes }] = assertFlags(code, marked);
  assert.equal(applyEdits(unmarked(marked), fixes[fixIndex].edits), fixed);
  assertFlags(code, fixed);
}

/** Declares a test that the spec made of each value has no finding at all. */
export function itAccepts(specOf, values) {
  for (const value of values)
    it(`accepts ${JSON.stringify(value)}`, () => assert.deepEqual(codesIn(specOf(value)), []));
}

/** Declares a test for each `[marked, fixed]`. Without `fixed`, only the marks are checked. */
export function itFlags(code, specOf, cases) {
  for (const [marked, fixed] of cases) {
    it(`flags ${JSON.stringify(marked)}`, () => {
      assert.notEqual(marked, unmarked(marked));
      if (fixed === undefined) assertFlags(code, specOf(marked));
      else assertFix(code, specOf(marked), specOf(fixed));
    });
  }
}
