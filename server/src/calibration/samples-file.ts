import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { visit } from 'jsonc-parser';
import { messageOf, UserError } from '../system/errors.ts';
import { describeMistake } from '../system/json-file.ts';
import { isObject, type JsonObject, parseJsonObject } from '../system/json.ts';

export interface SampleRecord {
  readonly fields: JsonObject;
  /** Where the sample starts, counted from 1. */
  readonly line: number;
}

/** Splits a samples file, which is one JSON array or JSON Lines whatever its name. */
export function splitSamples(text: string, path: string): SampleRecord[] {
  return isJsonArray(text) ? splitArray(text, path) : splitLines(text, path);
}

export function isJsonArray(text: string): boolean {
  return text.trimStart().startsWith('[');
}

/** The text of a new samples file, in the form that its name promises. */
export function formatSamples(samples: readonly object[], path: string): string {
  if (/\.(?:jsonl|ndjson)$/i.test(path)) return samples.map((sample) => `${JSON.stringify(sample)}\n`).join('');
  return `${JSON.stringify(samples, null, 2)}\n`;
}

/** Labels are someone's work, and cannot be made again. */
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
  const items = parseArray(text, path);
  const lines = itemLines(text);
  return items.map((fields, index) => {
    const line = lines[index] ?? 1;
    if (isObject(fields)) return { fields, line };
    throw new UserError(`${path}:${line}: a sample is a JSON object, in curly braces.`);
  });
}

function parseArray(text: string, path: string): unknown[] {
  try {
    return JSON.parse(text) as unknown[];
  } catch {
    throw new UserError(`${path}${describeMistake(text)}`);
  }
}

function itemLines(text: string): number[] {
  const lines: number[] = [];
  let depth = 0;
  const onValue = (line: number) => {
    if (depth === 1) lines.push(line + 1);
  };
  const onBegin = (_offset: number, _length: number, line: number) => {
    onValue(line);
    depth++;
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
  return text.split(/\r\n?|\n/).flatMap((content, index) => {
    if (content.trim() === '') return [];
    const fields = parseJsonObject(content.trim());
    if (fields) return { fields, line: index + 1 };
    if (parseJsonObject(text)) {
      throw new UserError(`${path}:${index + 1}: this is one JSON object. Put the samples in one JSON array, in [ ].`);
    }
    const mistake = describeMistake(content).replace(/^:1/, `:${index + 1}`);
    throw new UserError(`${path}${mistake} Write one whole sample on each line, or all of them in one JSON array.`);
  });
}
