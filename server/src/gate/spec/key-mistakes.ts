import { type Fix, insertion, listOf, nearestName, quote, replaceFix, shorten, type Span } from '../../system/index.ts';
import { CHECK_TYPES, type CheckType, isSearchKey, type Key, keysOf, SEARCH_KEYS } from './check.ts';
import { addEntry, fixOf, isLocal, ownEntries, removeEntry, replaceValue } from './entry-edits.ts';
import type { Fields } from './fields.ts';
import { entryOf, type Mapping, type MappingEntry, scalarOf } from './nodes.ts';
import { writeScalar } from './scalar-text.ts';

/** A mapping with more is probably not a check, and each report looks through all its keys. */
const MOST_UNKNOWN_KEYS = 100;

const REQUIRED_KEYS: readonly Key[] = ['checks', 'name', 'type', 'run', 'path'];

/** What other CI tools call the same thing. */
const SYNONYMS = new Map<string, Key>([
  ['command', 'run'],
  ['cmd', 'run'],
  ['script', 'run'],
  ['working-directory', 'cwd'],
  ['working_directory', 'cwd'],
  ['workdir', 'cwd'],
  ['directory', 'cwd'],
  ['dir', 'cwd'],
  ['root', 'cwd'],
  ['environment', 'env'],
  ['variables', 'env'],
  ['file', 'path'],
  ['pattern', 'regex'],
  ['matches', 'regex'],
  ['text', 'contains'],
  ['exit_code', 'expect_exit'],
  ['expected_exit_code', 'expect_exit'],
  ['steps', 'checks'],
  ['tests', 'checks'],
]);

/** Reports the keys that are not `known`, and returns the keys that they seem to be misspellings of. */
export function reportUnknownKeys(fields: Fields, known: readonly Key[], owner: string): string[] {
  const isUnknown = ({ key }: MappingEntry) => !known.some((name) => name === key) && !key.startsWith('x-');
  const unknown = fields.mapping.entries.filter(isUnknown).slice(0, MOST_UNKNOWN_KEYS);
  return unknown.flatMap(({ key, keySpan }) => {
    const absent = known.filter((name) => !fields.has(name));
    const homes = CHECK_TYPES.filter((type) => keysOf(type).some((name) => name === key));
    const meant = homes.length > 0 ? undefined : meantKey(key, absent);
    const rename = meant === undefined ? [] : [replaceFix(`Rename to "${meant}"`, keySpan, meant)];
    // The mapping that an entry is merged from may need a key that this one has.
    const isNeeded =
      keySpan.start < fields.mapping.span.start ? meantKey(key, known) !== undefined : isRequired(meant, fields);
    const keep = isNeeded ? [] : keeping(fields, key, keySpan);
    const message = `${quote(key)} is not a key of ${owner}, so it would do nothing. ${advice(meant, homes, known)}`;
    // Without its key, an inherited entry of the same name would come to light.
    const ofKey = fields.mapping.overridden?.has(key) ? [] : [...rename, ...keep];
    const fixes = [...retyping(fields, homes), ...ofKey];
    fields.report({ code: 'unknown-key', span: keySpan, message, fixes });
    return meant ?? [];
  });
}

/** A search in a `file_exists` check shows that the type is the mistake. */
function retyping({ mapping, source }: Fields, homes: readonly string[]): Fix[] {
  const type = ownEntries(mapping).find(({ key }) => key === 'type');
  const isSearch = homes.join() === 'file_contains' && scalarOf(mapping, 'type')?.text === 'file_exists';
  if (!type || !isSearch || mapping.isAnchored) return [];
  const nonEmpty = entryOf(mapping, 'non_empty');
  if (nonEmpty && !isLocal(mapping, nonEmpty)) return [];
  const removal = nonEmpty ? [removeEntry(source, mapping, nonEmpty)] : [];
  return fixOf('Change the type to file_contains', replaceValue(source, type, 'file_contains'), ...removal);
}

function isRequired(key: string | undefined, fields: Fields): boolean {
  if (key !== undefined && isSearchKey(key)) return !SEARCH_KEYS.some((other) => fields.has(other));
  return REQUIRED_KEYS.some((required) => required === key);
}

function meantKey(key: string, absent: readonly Key[]): string | undefined {
  return absent.find((name) => name === SYNONYMS.get(key)) ?? nearestName(key, absent);
}

function advice(meant: string | undefined, homes: readonly string[], known: readonly Key[]): string {
  if (meant !== undefined) return `Did you mean "${meant}"?`;
  if (homes.length === CHECK_TYPES.length) return 'It belongs inside a check.';
  if (homes.length > 0) return `It belongs to ${listOf(homes)} checks.`;
  return `Use ${listOf(known, 'or')}, or start a key of your own with "x-".`;
}

function keeping({ source, mapping }: Fields, key: string, { start, end }: Span): Fix[] {
  const mark = /^(["']?)\w/.exec(source.slice(start, end))?.[1];
  if (mark === undefined || entryOf(mapping, `x-${key}`)) return [];
  return [{ title: `Keep it as ${quote(`x-${key}`)}`, edits: [insertion(start + mark.length, 'x-')] }];
}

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
