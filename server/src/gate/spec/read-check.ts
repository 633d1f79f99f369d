import { listOf, type Span } from '../../system/text.ts';
import { SEARCH_KEYS, type Check } from './check.ts';
import type { Fields } from './fields.ts';
import { DEFAULT_TIMEOUT_SECONDS, isCheckType, keysOf, type CheckType, type Key } from './keys.ts';
import { entryOf, type Mapping } from './nodes.ts';
import { reportUnknownKeys } from './unknown-keys.ts';

type Common = Pick<Check, 'name' | 'control'>;
type Require = (...choices: Key[]) => void;

/** Reports every mistake in one check. What it returns is complete only if there were none. */
export function readCheckFields(fields: Fields): Check | undefined {
  const writtenType = fields.text('type')?.text;
  const type = isCheckType(writtenType) ? writtenType : undefined;
  // Nobody knows which keys an unknown type has.
  const isUnknownType = writtenType !== undefined && type === undefined;
  const owner = type === undefined ? 'a check' : `a ${type} check`;
  const misspelled = isUnknownType ? [] : reportUnknownKeys(fields, keysOf(type), owner);
  const require: Require = (...choices) => {
    if (!choices.some((key) => fields.has(key) || misspelled.includes(key))) reportMissing(fields, choices);
  };

  require('name');
  require('type');
  const common = { name: fields.text('name')?.text ?? '', control: fields.flag('control') ?? true };
  if (isUnknownType) return { ...common, type: 'unknown', writtenType };
  return type && READERS[type](fields, common, require);
}

/** Where to underline a check as a whole: its first key. */
export function headOf(mapping: Mapping): Span {
  const first = mapping.entries[0]?.keySpan;
  return first && first.start >= mapping.span.start
    ? first
    : { start: mapping.span.start, end: mapping.span.start + 1 };
}

const READERS: Record<CheckType, (fields: Fields, common: Common, require: Require) => Check | undefined> = {
  command(fields, common, require) {
    require('run');
    const run = fields.text('run');
    const expectExit = fields.integer('expect_exit', 'a whole number', -Infinity) ?? 0;
    const timeoutSeconds = fields.integer('timeout', 'whole seconds above 0', 1) ?? DEFAULT_TIMEOUT_SECONDS;
    return run && { ...common, type: 'command', run: run.text, expectExit, timeoutSeconds };
  },

  file_exists(fields, common, require) {
    require('path');
    const path = fields.text('path');
    const nonEmpty = fields.flag('non_empty') ?? false;
    return path && { ...common, type: 'file_exists', path: path.text, nonEmpty };
  },

  file_contains(fields, common, require) {
    require('path');
    require(...SEARCH_KEYS);
    const path = fields.text('path');
    const [key, ...rivals] = SEARCH_KEYS.filter((searchKey) => fields.has(searchKey));
    if (key === undefined) return undefined;
    for (const rival of rivals) reportConflict(fields, key, rival);
    const value = fields.anyText(key);
    return path && value && { ...common, type: 'file_contains', path: path.text, key, text: value.text };
  },
};

function reportMissing(fields: Fields, choices: readonly Key[]): void {
  const names = listOf(
    choices.map((key) => `"${key}"`),
    'or',
  );
  const message = `This check has no ${names}, so it cannot run. Add ${choices.length > 1 ? 'one of them' : 'it'}.`;
  fields.report({ code: 'missing-field', span: headOf(fields.mapping), message });
}

function reportConflict(fields: Fields, key: Key, rival: Key): void {
  const span = entryOf(fields.mapping, rival)?.keySpan ?? headOf(fields.mapping);
  const message = `A check searches for one thing, but this one has both "${key}" and "${rival}". Make two checks of it.`;
  fields.report({ code: 'conflicting-fields', span, message });
}
