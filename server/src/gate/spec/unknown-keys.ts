import { insertion, replaceFix } from '../../system/edits.ts';
import { nearestName } from '../../system/spelling.ts';
import { listOf, quote } from '../../system/text.ts';
import type { Fields } from './fields.ts';
import { CHECK_TYPES, keysOf, type Key } from './keys.ts';
import type { Entry } from './nodes.ts';

/** What other CI tools call the same thing. */
const SYNONYMS = new Map<string, Key>([
  ['command', 'run'],
  ['cmd', 'run'],
  ['script', 'run'],
  ['file', 'path'],
  ['pattern', 'regex'],
  ['matches', 'regex'],
  ['text', 'contains'],
  ['exit_code', 'expect_exit'],
  ['expected_exit_code', 'expect_exit'],
  ['steps', 'checks'],
  ['tests', 'checks'],
]);

/** Reports the keys that are not `known`, and returns the keys that they seem to be slips for. */
export function reportUnknownKeys(fields: Fields, known: readonly Key[], owner: string): string[] {
  const isUnknown = ({ key }: Entry) => !known.some((name) => name === key) && !key.startsWith('x-');
  return fields.mapping.entries.filter(isUnknown).flatMap(({ key, keySpan }) => {
    const absent = known.filter((name) => !fields.has(name));
    const homes = CHECK_TYPES.filter((type) => keysOf(type).some((name) => name === key));
    const meant = homes.length > 0 ? undefined : meantKey(key, absent);
    const keep = {
      title: `Keep it as ${quote(`x-${key}`)}`,
      edits: [insertion(keyStart(fields, keySpan.start), 'x-')],
    };
    const rename = meant === undefined ? [] : [replaceFix(`Rename to "${meant}"`, keySpan, meant)];
    const message = `${quote(key)} is not a key of ${owner}, so it would do nothing. ${advice(meant, homes, known)}`;
    fields.report({ code: 'unknown-key', span: keySpan, message, fixes: [...rename, keep] });
    return meant ?? [];
  });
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

function keyStart({ source }: Fields, offset: number): number {
  return /["']/.test(source.charAt(offset)) ? offset + 1 : offset;
}
