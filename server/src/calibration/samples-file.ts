import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { visit } from 'jsonc-parser';
import {
  type FileMistake,
  isObject,
  jsonMistakeIn,
  type JsonObject,
  LIMITS,
  messageOf,
  parseJsonObject,
  UserError,
} from '../system/index.ts';
import { SampleMistakes } from './mistakes.ts';

export interface SampleRecord {
  readonly fields: JsonObject;
  /** Where the sample starts, counted from 1. */
  readonly line: number;
}

/** Far deeper than any transcript record, and far from the end of the parser's stack. */
const DEEPEST = 500;

/** Splits a samples file, which is one JSON array or JSON Lines whatever its name. */
export function splitSamples(text: string, path: string): SampleRecord[] {
  return isJsonArray(text) ? splitArray(text, path) : splitLines(text, path);
}

export function isJsonArray(text: string): boolean {
  return text.trimStart().startsWith('[');
}

/** The text of a new samples file, in the format of its extension. */
export function formatSamples(samples: readonly object[], path: string): string {
  if (/\.(?:jsonl|ndjson)$/i.test(path)) return samples.map((sample) => `${JSON.stringify(sample)}\n`).join('');
  return `${JSON.stringify(samples, null, 2)}\n`;
}

/** An existing file may hold labels, which cannot be generated again. */
export function refuseToOverwrite(path: string): void {
  if (existsSync(path)) throw new UserError(`${path} already exists, and may hold labels. Name a new file.`);
}

/** Only the user can read the file, because it quotes their conversations. */
export function createSamplesFile(path: string, samples: readonly object[]): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, formatSamples(samples, path), { flag: 'wx', mode: 0o600 });
  } catch (error) {
    throw new UserError(`cannot write ${path}: ${messageOf(error)}`, { cause: error });
  }
}

function splitArray(text: string, path: string): SampleRecord[] {
  const lines = itemLines(text, path);
  const items = parseArray(text, path).map((fields, index) => ({ fields, line: lines[index] ?? 1 }));
  const mistakes = items.flatMap(({ fields, line }) =>
    isObject(fields) ? [] : { line, message: 'a sample is a JSON object, in curly braces.' },
  );
  if (mistakes.length > 0) throw new SampleMistakes(path, mistakes);
  return items as SampleRecord[];
}

function parseArray(text: string, path: string): unknown[] {
  try {
    return JSON.parse(text) as unknown[];
  } catch {
    throw new SampleMistakes(path, [jsonMistakeIn(text)]);
  }
}

function itemLines(text: string, path: string): number[] {
  const lines: number[] = [];
  let depth = 0;
  const onValue = (line: number) => {
    if (depth === 1 && lines.push(line + 1) > LIMITS.samples) throw tooMany(path);
  };
  const onBegin = (_offset: number, _length: number, line: number) => {
    onValue(line);
    if (++depth > DEEPEST)
      throw new SampleMistakes(path, [{ line: line + 1, message: `nested more than ${DEEPEST} deep.` }]);
  };
  const onEnd = () => {
    depth--;
  };
  visit(text, {
    onLiteralValue: (_value, _offset, _length, line) => onValue(line),
    onObjectBegin: onBegin,
    onArrayBegin: onBegin,
    onObjectEnd: onEnd,
    onArrayEnd: onEnd,
  });
  return lines;
}

function splitLines(text: string, path: string): SampleRecord[] {
  const records: SampleRecord[] = [];
  let line = 0;
  for (const [, content = ''] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    if (content.trim() === '') continue;
    const fields = parseJsonObject(content.trim());
    if (!fields) throw new SampleMistakes(path, [{ ...lineMistake(text, content), line }]);
    if (records.push({ fields, line }) > LIMITS.samples) throw tooMany(path);
  }
  return records;
}

function lineMistake(text: string, content: string): Omit<FileMistake, 'line'> {
  if (parseJsonObject(text)) return { message: 'this is one JSON object. Put the samples in one JSON array, in [ ].' };
  const mistake = jsonMistakeIn(content);
  return {
    ...mistake,
    message: `${mistake.message} Write one whole sample on each line, or all of them in one JSON array.`,
  };
}

function tooMany(path: string): UserError {
  return new UserError(`${path}: holds more than the limit of ${LIMITS.samples} samples.`);
}
