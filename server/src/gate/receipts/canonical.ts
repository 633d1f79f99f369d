import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import { isObject, type JsonObject, orUndefined } from '../../system/index.ts';

/** Python writes the float one as `1.0` and the integer as `1`, and the two hash differently. */
export class Float {
  constructor(readonly value: number) {}
}

/** The text that Python's `json.dumps` gives with sorted keys, no spaces and no ASCII escapes. */
export function canonicalJson(value: unknown): string {
  if (value instanceof Float) return pythonFloat(value.value);
  if (typeof value === 'number' && !Number.isInteger(value)) return pythonFloat(value);
  if (typeof value === 'number' || typeof value === 'bigint') return BigInt(value).toString();
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const members = Object.keys(value)
    .filter((key) => value[key] !== undefined)
    .sort(byCodePoint)
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}

/** Parses a JSON object and remembers what `JSON.parse` forgets: floats become `Float`, integers `bigint`. */
export function parseExactly(text: string): JsonObject | undefined {
  const errors: ParseError[] = [];
  // Only nesting deep enough to overflow the stack throws.
  return orUndefined(() => {
    const tree = parseTree(text, errors, { disallowComments: true });
    return tree?.type === 'object' && errors.length === 0 ? (valueOf(tree, text) as JsonObject) : undefined;
  });
}

/** Spells `characters` as `\uXXXX`, which changes a JSON text but not its value. */
export function escapeCharacters(json: string, characters: RegExp): string {
  return json.replace(characters, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function valueOf(node: Node, text: string): unknown {
  const parts = (node.children ?? []).map((child) => valueOf(child, text));
  switch (node.type) {
    case 'object':
      return Object.fromEntries(parts as [string, unknown][]);
    case 'property':
    case 'array':
      return parts;
    case 'number': {
      const spelling = text.slice(node.offset, node.offset + node.length);
      return /[.eE]/.test(spelling) ? new Float(Number(spelling)) : BigInt(spelling);
    }
    default:
      return node.value;
  }
}

function pythonFloat(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** The default order is by UTF-16 unit, which puts an emoji before U+FFFD. */
function byCodePoint(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}
