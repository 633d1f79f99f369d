import { readRunLine } from '../../shell/index.ts';
import { printable } from '../../system/index.ts';
import {
  type Check,
  type CheckType,
  DEFAULT_TIMEOUT_SECONDS,
  isCheckType,
  isSearchKey,
  type Key,
  keysOf,
  SEARCH_KEYS,
} from './check.ts';
import { readCwd, readEnv } from './command-fields.ts';
import { fixOf, isLocal, ownEntries, removeEntry } from './entry-edits.ts';
import type { Fields } from './fields.ts';
import { reportMissing, reportUnknownKeys } from './key-mistakes.ts';
import type { Mistake } from './mistake.ts';
import type { MappingEntry, Scalar } from './nodes.ts';
import { reportInvalidRegex } from './regex-field.ts';
import { locate } from './scalar-text.ts';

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

const READERS: Record<CheckType, (fields: Fields, common: Common, require: Require) => Check | undefined> = {
  command(fields, { name, control }, require) {
    require('run');
    const run = fields.text('run');
    if (run) reportInvalidCommand(fields, run);
    const expectExit = fields.integer('expect_exit', 'a whole number', -Infinity) ?? 0;
    const timeoutSeconds = fields.integer('timeout', 'whole seconds above 0', 1) ?? DEFAULT_TIMEOUT_SECONDS;
    const [cwd, env] = [readCwd(fields), readEnv(fields)];
    const setting = { ...(cwd !== undefined && { cwd }), ...(env && { env }) };
    return run && { name, control, type: 'command', run: run.text, expectExit, timeoutSeconds, ...setting };
  },

  file_exists(fields, { name, control }, require) {
    require('path');
    const path = fields.text('path');
    const nonEmpty = fields.flag('non_empty') ?? false;
    return path && { name, control, type: 'file_exists', path: path.text, nonEmpty };
  },

  file_contains(fields, { name, control }, require) {
    require('path');
    require(...SEARCH_KEYS);
    const path = fields.text('path');
    const [first, ...rivals] = fields.mapping.entries.filter(({ key }) => isSearchKey(key));
    if (first === undefined || !isSearchKey(first.key)) return undefined;
    for (const rival of rivals) fields.report(conflictBetween(fields, first, rival));
    const { key } = first;
    const value = fields.anyText(key);
    if (value && key.endsWith('regex')) reportInvalidRegex(fields, key, value);
    return path && value && { name, control, type: 'file_contains', path: path.text, key, text: value.text };
  },
};

function conflictBetween({ mapping, source }: Fields, first: MappingEntry, second: MappingEntry): Mistake {
  const removable = [second, first].filter((entry) => ownEntries(mapping).includes(entry));
  return {
    code: 'conflicting-fields',
    span: (removable[0] ?? second).keySpan,
    message: `A check searches for one thing, but this has "${first.key}" and "${second.key}". Make two checks of it.`,
    fixes: removable.flatMap((entry) =>
      isLocal(mapping, entry) ? fixOf(`Remove "${entry.key}"`, removeEntry(source, mapping, entry)) : [],
    ),
  };
}

function reportInvalidCommand(fields: Fields, run: Scalar): void {
  // Plain words are always valid, and this runs for every command on every edit.
  if (/^[\w ./:,@+*-]*$/.test(run.text)) return;
  const line = readRunLine(run.text);
  if (line.kind !== 'invalid') return;
  const message = `This command cannot be run, because ${printable(line.problem)}.`;
  fields.report({ code: 'command-invalid', span: locate(run, line.span), message });
}
