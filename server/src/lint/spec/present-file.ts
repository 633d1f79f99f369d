import { resolve } from 'node:path';
import { isFoundIn } from '../../pattern/index.ts';
import { tryTextFile } from '../../system/index.ts';
import type { RegexField, LintedSpec } from './subject.ts';

/** The file is read on every keystroke. */
const LARGEST_FILE_BYTES = 100_000;

/** Whether the regex is known to be found in its check's file, as that is now. */
export function isFoundInPresentFile({ root, prove }: LintedSpec, { owner: { check }, pattern }: RegexField): boolean {
  const text = check?.type === 'file_contains' ? readSmallFile(resolve(root, check.path)) : undefined;
  return (
    text !== undefined &&
    prove(`found ${JSON.stringify(pattern.source)} in ${text}`, () => isFoundIn(pattern.tree, text)) === true
  );
}

function readSmallFile(path: string): string | undefined {
  return tryTextFile(path, LARGEST_FILE_BYTES)?.replace(/\r\n?/g, '\n');
}
