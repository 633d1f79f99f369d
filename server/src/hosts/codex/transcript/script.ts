// Finds the tool calls in a script of the `exec` tool, as far as its literals tell. Nothing is run.
import { isObject, type JsonObject } from '../../../system/index.ts';
import type { ToolCall } from './records.ts';

/** Stands for a part of a text that the script works out. A shell reads it as a variable. */
export const COMPUTED = '${VALUE}';
const MOST_DEPTH = 8;
const TOKEN = new RegExp(
  [
    /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
    /(?<=[(,=:!&|?]\s?)\/(?:[^/\\\n]|\\.){1,200}\//,
    /"[^"\\]*(?:\\[^][^"\\]*)*"?/,
    /'[^'\\]*(?:\\[^][^'\\]*)*'?/,
    /(?:String\.raw)?`[^`\\]*(?:\\[^][^`\\]*)*`?/,
    /[\w$]+|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|([^]))/gi;
const ESCAPED: Readonly<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  b: '\b',
  f: '\f',
  v: '\v',
  0: '\0',
  '\n': '',
};

/** In the order of the text. An argument that is not written out is missing from the input. */
export function callsInScript(script: string): ToolCall[] {
  const tokens = (script.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  const constants = new Map<string, unknown>();
  const mayLackInput = /workdir|working_directory|\.\.\.\s*[\w$({]/.test(script);
  const calls: ToolCall[] = [];
  for (const [at, token] of tokens.entries()) {
    const next = tokens[at + 1] ?? '';
    if (token === 'const') constants.set(next, tokens[at + 2] === '=' ? valueAt(at + 3, 0)[0] : undefined);
    if (token !== 'tools' || next !== '.') continue;
    const [argument] = tokens[at + 3] === '(' ? valueAt(at + 4, 0) : [];
    const text = typeof argument === 'string' ? argument : undefined;
    calls.push({ name: tokens[at + 2] ?? '', input: isObject(argument) ? argument : {}, text, mayLackInput });
  }
  return calls;

  /** The value of an expression, and where it ends. A text that begins with a computed part tells nothing. */
  function valueAt(start: number, depth: number): [unknown, number] {
    let [value, end] = operandAt(start, depth);
    while (tokens[end] === '+' && typeof value === 'string') {
      const [more, next] = operandAt(end + 1, depth);
      [value, end] = [value + (typeof more === 'string' ? more : COMPUTED), next];
    }
    return [typeof value === 'string' && value.startsWith(COMPUTED) ? undefined : value, end];
  }

  function operandAt(start: number, depth: number): [unknown, number] {
    const token = tokens[start] ?? '';
    if (token === '{' && depth < MOST_DEPTH) return objectAt(start + 1, depth + 1);
    if (/^[.([]$/.test(tokens[start + 1] ?? '')) return [undefined, start];
    return [/^\d+$/.test(token) ? Number(token) : (textOf(token, constants) ?? constants.get(token)), start + 1];
  }

  function objectAt(start: number, depth: number): [JsonObject, number] {
    const fields: [string, unknown][] = [];
    let at = start;
    while (/^[\w$"']/.test(tokens[at] ?? '')) {
      const key = tokens[at] ?? '';
      const valueStart = tokens[at + 1] === ':' ? at + 2 : at;
      const [value, end] = valueAt(valueStart, depth);
      at = endOfField(tokens, valueStart);
      if (at === end) fields.push([textOf(key, constants) ?? key, value]);
      if (tokens[at] !== ',') break;
      at++;
    }
    return [Object.fromEntries(fields), at + 1];
  }
}

function endOfField(tokens: readonly string[], start: number): number {
  let [at, depth] = [start, 0];
  for (; at < tokens.length; at++) {
    const token = tokens[at] ?? '';
    if (depth === 0 && /^[,)\]}]$/.test(token)) break;
    depth += Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token));
  }
  return at;
}

function textOf(token: string, constants: ReadonlyMap<string, unknown>): string | undefined {
  const [opening, raw, quote] = /^(String\.raw)?(["'`])/.exec(token) ?? [];
  if (opening === undefined) return undefined;
  const body = token.slice(opening.length, -1);
  const pieces = quote === '`' ? body.split(/(?<!\\)\$\{([^}]{0,200})\}/) : [body];
  const filled = pieces.map((piece, index) => {
    if (index % 2 === 0) return raw ? piece : unescaped(piece);
    const value = constants.get(piece);
    return typeof value === 'string' ? value : COMPUTED;
  });
  return filled.join('');
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, point?: string, unit?: string, byte?: string, other: string = '') => {
    const code = point ?? unit ?? byte;
    return code ? String.fromCodePoint(parseInt(code, 16)) : (ESCAPED[other] ?? other);
  });
}
