import { resolve } from 'node:path';
import { type Classification, classify, classifyTree, oneOf, parsePattern, setOf } from '../../pattern/index.ts';
import { isWithin, quote } from '../../system/index.ts';
import type { Control } from '../result.ts';
import type { FileContainsCheck, FileExistsCheck } from '../spec/check.ts';

const strategy = 'file_proof';

export interface Constancy {
  readonly cause: 'exists-root' | 'empty-contains' | 'always-matches' | 'any-content' | 'never-matches';
  /** A clause such as `the regex matches every text`. */
  readonly reason: string;
}

/** A file check needs no experiment: what would make it fail can be worked out. */
export function controlFileCheck(check: FileExistsCheck | FileContainsCheck, root: string): Control {
  const constancy = whyConstant(check, root);
  if (constancy) {
    const advice = constancy.cause === 'any-content' ? '; for that, use file_exists with non_empty' : '';
    return { outcome: 'survived', strategy, detail: constancy.reason + advice, mutatedState: 'verified' };
  }
  const caught = { outcome: 'caught', strategy, mutatedState: 'failed' } as const;
  if (check.type === 'file_exists') return { ...caught, detail: `it fails once ${quote(check.path)} is removed` };

  const failingText = textThatFails(check);
  if (failingText === undefined) {
    return { outcome: 'inconclusive', strategy, detail: 'the regex is too intricate to find a text that fails it' };
  }
  const file = failingText === '' ? 'an empty file' : `a file that holds ${quote(failingText)}`;
  return { ...caught, detail: `it fails on ${file}`, failingText };
}

function textThatFails(check: FileContainsCheck): string | undefined {
  switch (check.key) {
    case 'contains':
      return '';
    case 'not_contains':
      return check.text;
    case 'regex':
      return classifyRegex(check).miss;
    case 'not_regex':
      return classifyRegex(check).match;
  }
}

/** Why a file check cannot fail, if that can be proved. It reads no file, so the linter can ask too. */
export function whyConstant(check: FileExistsCheck | FileContainsCheck, root: string): Constancy | undefined {
  if (check.type === 'file_exists') {
    const reason = 'the path is the project folder or one above it, which exists whatever the project holds';
    return isWithin(resolve(root, check.path), root) ? { cause: 'exists-root', reason } : undefined;
  }
  if (check.key === 'not_contains') return undefined;
  if (check.key === 'contains') {
    return check.text === '' ? { cause: 'empty-contains', reason: 'the empty text is in every file' } : undefined;
  }
  const { kind } = classifyRegex(check);
  if (check.key === 'not_regex') {
    return kind === 'never' ? { cause: 'never-matches', reason: 'the forbidden regex matches no text' } : undefined;
  }
  if (kind === 'always') return { cause: 'always-matches', reason: 'the regex matches every text' };
  if (kind !== 'any-content') return undefined;
  return { cause: 'any-content', reason: 'the regex matches every text that is not blank' };
}

/** Classifies a check's regex over the texts that it can meet: `regex` reads every carriage return as a line feed. */
function classifyRegex({ key, text }: FileContainsCheck): Classification {
  const pattern = parsePattern(text, 'python');
  if ('problem' in pattern) return { kind: 'unknown' };
  const overAllTexts = classify(pattern);
  if (key !== 'regex' || !overAllTexts.miss?.includes('\r')) return overAllTexts;
  return classifyTree(pattern.tree, [oneOf(setOf('\r'))]);
}
