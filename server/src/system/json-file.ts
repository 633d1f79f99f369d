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

/** Lines and columns are counted from 1. */
export interface FileMistake {
  readonly line: number;
  readonly column?: number;
  readonly message: string;
}

/** Reads a settings file that holds one JSON object, or nothing. A mistake is a UserError that names its line. */
export function readJsonFile(path: string, { allowsComments = false } = {}): JsonFile {
  const text = readTextFile(path, LIMITS.settingsBytes, { keepBom: true, utf8Only: true });
  const json = allowsComments ? stripComments(text.replace(/^\ufeff/, ''), ' ') : text.replace(/^\ufeff/, '');
  const value = text.trim() === '' ? {} : parseJsonObject(json.trim());
  if (value === undefined) throw new UserError(describeMistake(path, jsonMistakeIn(json)));
  return { text, value };
}

/** Such as `settings.json:3:9: JSON allows no comments.` */
export function describeMistake(path: string, { line, column, message }: FileMistake): string {
  return `${path}:${line}${column === undefined ? '' : `:${column}`}: ${message}`;
}

/** Where and why a text is not JSON. */
export function jsonMistakeIn(text: string): FileMistake {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const [error] = errors;
  if (error === undefined) return { line: 1, message: 'the file must hold one JSON object, in curly braces.' };

  const before = text.slice(0, error.offset).trimEnd();
  const next = text.slice(error.offset);
  const isTrailingComma = before.endsWith(',') && /^[}\]]/.test(next);
  const offset = isTrailingComma ? before.length - 1 : error.offset;
  const { line, column } = placeFinder(text)(offset);
  if (isTrailingComma) return { line, column, message: 'JSON allows no trailing comma. Remove it.' };
  if (/^\/[/*]/.test(next)) return { line, column, message: 'JSON allows no comments. Remove it.' };
  if (next === '') return { line, column, message: 'the JSON ends too early. Close every bracket.' };
  return { line, column, message: `not valid JSON at ${quote(text.slice(offset, lineAt(text, offset).end), 30)}.` };
}
