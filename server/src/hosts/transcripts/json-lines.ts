import { hasContent, type JsonObject, linesFromStart, parseJsonObject, readPart } from '../../system/index.ts';

/** A line of a JSONL file. */
export interface JsonLine {
  /** Empty for a line that is blank, broken or half written. */
  readonly record: JsonObject;
  /** Reads it once more, so that the results of a long turn need not stay in memory. */
  readonly again: () => JsonObject;
}

export function jsonLineOf(path: string, { bytes, offset }: { bytes: Buffer; offset: number }): JsonLine {
  const { length } = bytes;
  return { record: recordIn(bytes), again: () => recordIn(readPart(path, offset, length)) };
}

function recordIn(bytes: Buffer): JsonObject {
  return parseJsonObject(new TextDecoder().decode(bytes)) ?? {};
}

export function firstRecordOf(path: string): JsonObject {
  const [first] = hasContent(path) ? linesFromStart(path) : [];
  return first ? recordIn(first.bytes) : {};
}

/** The numbers of the lines that are not JSON, which every reader skips. A database or a `.json` file has none. */
export function brokenLinesIn(path: string): number[] {
  if (!hasContent(path) || path.endsWith('.json')) return [];
  const broken: number[] = [];
  let line = 0;
  for (const { bytes } of linesFromStart(path)) {
    line++;
    const text = bytes.toString().trim();
    if (text !== '' && parseJsonObject(text) === undefined) broken.push(line);
  }
  return broken;
}
