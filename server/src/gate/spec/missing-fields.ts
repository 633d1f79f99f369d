import { type Fix, listOf, quote, shorten, type Span } from '../../system/index.ts';
import { SEARCH_KEYS } from './check.ts';
import { addEntry, ownEntries } from './entry-edits.ts';
import type { Fields } from './fields.ts';
import type { CheckType, Key } from './keys.ts';
import { entryOf, type Mapping, scalarOf } from './nodes.ts';
import { writeScalar } from './scalar-text.ts';

/** Reports that the check has none of these keys. */
export function reportMissing(fields: Fields, choices: readonly Key[]): void {
  const names = choices.map((key) => `"${key}"`);
  const remedy = choices.length > 1 ? 'Add one of them' : 'Add it';
  fields.report({
    code: 'missing-field',
    span: headOf(fields.mapping),
    message: `This check has no ${listOf(names, 'or')}, so it cannot run. ${remedy}.`,
    fixes: choices.flatMap((key) => additionOf(fields, key)),
  });
}

/** The type that a check's other keys point to. */
export function impliedType(mapping: Mapping): CheckType | undefined {
  if (entryOf(mapping, 'run')) return 'command';
  if (SEARCH_KEYS.some((key) => entryOf(mapping, key))) return 'file_contains';
  return entryOf(mapping, 'path') && 'file_exists';
}

/** Only a type and a name follow from the rest of the check. */
function additionOf({ mapping, source }: Fields, key: Key): Fix[] {
  const subject = (scalarOf(mapping, 'run') ?? scalarOf(mapping, 'path'))?.text.trim().split('\n')[0];
  const value = key === 'type' ? impliedType(mapping) : key === 'name' ? subject && shorten(subject, 60) : undefined;
  if (!value) return [];
  const entry = `${key}: ${writeScalar(value, mapping.flow)}`;
  const name = ownEntries(mapping).find((own) => own.key === 'name');
  return [{ title: `Add ${quote(entry)}`, edits: [addEntry(source, mapping, entry, name)] }];
}

/** Where to underline a check as a whole: its first key. */
function headOf(mapping: Mapping): Span {
  return ownEntries(mapping)[0]?.keySpan ?? { start: mapping.span.start, end: mapping.span.start + 1 };
}
