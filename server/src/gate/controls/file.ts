import { quote } from '../../system/index.ts';
import type { Control } from '../result.ts';
import type { FileContainsCheck, FileExistsCheck } from '../spec/check.ts';
import { classifyRegex, whyConstant } from './constant-file.ts';

const strategy = 'file_proof';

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
