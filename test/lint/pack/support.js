import assert from 'node:assert/strict';
import { isAbsolute, join } from 'node:path';
import { packLinter } from '../../../server/src/lint/pack/linter.ts';
import { applyEdits } from '../../../server/src/system/edits.ts';
import { TestSite } from '../../install/support.js';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';

const projectFolder = scratchFolder();
const environment = scratchEnvironment();

export const DESTRUCTIVE = 'destructive/house.txt';
export const LOCALE = 'locale/en.txt';

/** The findings in a pack that stands where the hook loads it, unless `file` is an absolute path. */
export function lintPack(file, text, env = {}) {
  const path = isAbsolute(file) ? file : join(projectFolder, '.claude', 'truthgate', 'packs', file);
  return packLinter.lint({ path, text, projectFolder, env: { ...environment, ...env } }, (_, work) => work());
}

/** The environment of a user who has installed the hook for every project. */
export function withUserHook() {
  const site = new TestSite();
  site.install({ scope: 'user' });
  return site.env;
}

/** Asserts that the findings of one code cover exactly the stretches that `marked` puts between « and ». */
export function assertFlags(code, file, marked) {
  const text = marked.replace(/[«»]/g, '');
  const findings = lintPack(file, text).filter((finding) => finding.code === code);
  const marks = findings.flatMap(({ span: { start, end } }) => [
    { span: { start, end: start }, text: '«' },
    { span: { start: end, end }, text: '»' },
  ]);
  assert.equal(applyEdits(text, marks), marked);
  return findings;
}

/** Asserts the marks, what the first fix leaves, and that the finding is then gone. */
export function assertFix(code, file, marked, fixed) {
  const [{ fixes }] = assertFlags(code, file, marked);
  assert.equal(applyEdits(marked.replace(/[«»]/g, ''), fixes[0].edits), fixed);
  assertFlags(code, file, fixed);
}
