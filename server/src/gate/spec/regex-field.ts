import { parsePattern, type PatternError } from '../../pattern/index.ts';
import { applyEdits, type Fix, insertion, LIMITS, printable } from '../../system/index.ts';
import { fixOf, renameKey } from './entry-edits.ts';
import type { Fields } from './fields.ts';
import { entryOf, type Mapping, type MappingEntry, type Scalar } from './nodes.ts';
import { ParseCache } from './parse-cache.ts';
import { editScalar, locate } from './scalar-text.ts';

export const parsedRegexes = new ParseCache((source) => parsePattern(source, 'python'));

export function reportInvalidRegex(fields: Fields, key: string, value: Scalar): void {
  const error = parsedRegexes.get(value.text);
  if (!('problem' in error)) return;
  const entry = entryOf(fields.mapping, key);
  const repairs = value.text.length > LIMITS.regexCharacters ? [] : repairsFor(value.text, error);
  fields.report({
    code: 'regex-invalid',
    span: locate(value, error),
    message: `This is not a valid Python regex: ${printable(error.problem)}.`,
    fixes: [
      ...repairs.map(({ title, edits }) => ({ title, edits: editScalar(value, edits) })),
      ...(entry ? literalSearchFix(fields.mapping, entry, value.text) : []),
    ],
  });
}

/** Turns `regex` into `contains`, unless the text shows that a regex was meant. */
export function literalSearchFix(mapping: Mapping, entry: MappingEntry, text: string): Fix[] {
  if (/\\|\.[*+]|\(\?|\[\^|\[\w-\w|^\^|\|/.test(text)) return [];
  const literalKey = entry.key.replace('regex', 'contains');
  return fixOf(`Search for this very text, with "${literalKey}"`, renameKey(mapping, entry, literalKey));
}

/** Edits of the regex itself that make it valid. */
function repairsFor(source: string, { start }: PatternError): Fix[] {
  const at = (syntax: RegExp) => Array.from(source.matchAll(syntax), (match) => match.index);
  const [flags] = /^\(\?[aimsux]+\)/.exec(source.slice(start)) ?? [];
  const candidates: Fix[] = [];
  if (source.startsWith('(?<', start)) {
    candidates.push({ title: 'Write (?P<name>…)', edits: at(/(?<=\(\?)<\w/g).map((index) => insertion(index, 'P')) });
  } else if (flags !== undefined) {
    const removal = { span: { start, end: start + flags.length }, text: '' };
    candidates.push({ title: 'Move the flags to the start', edits: [insertion(0, flags), removal] });
  } else if (/^(?:[*+?)[]|\((?!\?))/.test(source.slice(start))) {
    candidates.push({ title: `Escape the ${source.charAt(start)}`, edits: [insertion(start, '\\')] });
  }
  return candidates.filter(({ edits }) => !('problem' in parsePattern(applyEdits(source, edits), 'python')));
}
