import { type ParseError, parse, stripComments } from 'jsonc-parser';
import { UserError } from './errors.ts';
import { type JsonObject, parseJsonObject } from './json.ts';
import { LIMITS } from './limits.ts';
import { lineAt, placeFinder } from './places.ts';
import { readTextFile } from './text-file.ts';
import { quote } from './text.ts';

export interface JsonFile {
  /** As saved, with its BOM, for edits that must keep the rest as it is. */
  readonly text: string;
  readonly value: JsonObject;
}

/** Reads a settings file that holds one JSON object, or nothing. A mistake is a UserError that names its line. */
export function readJsonFile(path: string, { allowsComments = false } = {}): JsonFile {
  const text = readTextFile(path, LIMITS.settingsBytes, { keepBom: true, utf8Only: true });
  const json = allowsComments ? stripComments(text.replace(/^\ufeff/, ''), ' ') : text.replace(/^\ufeff/, '');
  const value = text.trim() === '' ? {} : parseJsonObject(json.trim());
  if (value === undefined) throw new UserError(`${path}${describeMistake(json)}`);
  return { text, value };
}

/** Where and why a text is not JSON, to follow its path: `:3:9: JSON allows no comments.` */
export function describeMistake(text: string): string {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const [error] = errors;
  if (error === undefined) return ':1: the file must hold one JSON object, in curly braces.';

  const before = text.slice(0, error.offset).trimEnd();
  const next = text.slice(error.offset);
  const isTrailingComma = before.endsWith(',') && /^[}\]]/.test(next);
  const offset = isTrailingComma ? before.length - 1 : error.offset;
  const { line, column } = placeFinder(text)(offset);
  const place = `:${line}:${column}`;
  if (isTrailingComma) return `${place}: JSON allows no trailing comma. Remove it.`;
  if (/^\/[/*]/.test(next)) return `${place}: JSON allows no comments. Remove it.`;
  if (next === '') return `${place}: the JSON ends too early. Close every bracket.`;
  return `${place}: not valid JSON at ${quote(text.slice(offset, lineAt(text, offset).end), 30)}.`;
}
