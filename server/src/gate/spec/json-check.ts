import { isObject, UserError } from '../../system/index.ts';
import type { Check } from './check.ts';
import { Fields } from './fields.ts';
import type { Mistake } from './mistake.ts';
import type { Mapping, SpecNode } from './nodes.ts';
import { readCheckFields } from './read-check.ts';

const NOWHERE = { start: 0, end: 0 };

/** Reads a check that came as JSON, by the rules of a spec. Undefined when it is disabled. Mistakes are one UserError. */
export function readCheck(value: unknown, defaultName: string): Check | undefined {
  if (!isObject(value)) throw new UserError('A check is an object with keys such as "name" and "type".');
  const mistakes: Mistake[] = [];
  const fields = new Fields(mappingOf({ name: defaultName, ...value }), '', mistakes);
  if (fields.flag('enabled') === false) return undefined;
  const check = readCheckFields(fields);
  if (check === undefined || mistakes.length > 0) throw new UserError(mistakes.map(({ message }) => message).join(' '));
  return check;
}

function mappingOf(object: object, depth = 0): Mapping {
  const entries = Object.entries(object).map(([key, value]) => ({
    key,
    keySpan: NOWHERE,
    span: NOWHERE,
    value: nodeOf(value, depth),
  }));
  return { kind: 'mapping', span: NOWHERE, entries, flow: true };
}

/** Only `env` holds a collection, and that holds none, so of a deeper one only the kind matters. */
function nodeOf(value: unknown, depth: number): SpecNode {
  if (Array.isArray(value)) return { kind: 'sequence', span: NOWHERE, items: [], flow: true };
  if (isObject(value)) return mappingOf(depth === 0 ? value : {}, depth + 1);
  const source = value === null ? '' : JSON.stringify(value);
  const written = typeof value === 'string' ? { text: value, style: 'double' as const } : { text: source };
  return { kind: 'scalar', span: NOWHERE, source, style: 'plain', inFlow: true, ...written };
}
