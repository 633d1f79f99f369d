import { dirname } from 'node:path';
import { type Check, readCheck } from '../gate/index.ts';
import {
  asString,
  type Environment,
  type FileMistake,
  type JsonObject,
  LIMITS,
  readTextFile,
  UserError,
} from '../system/index.ts';
import { readHookSample } from './hook-sample.ts';
import { SampleMistakes } from './mistakes.ts';
import { type SampleRecord, splitSamples } from './samples-file.ts';

export interface CheckSample {
  readonly name: string;
  readonly line: number;
  readonly check: Check;
  readonly knownPass: boolean;
}

/** Reads a whole samples file before anything runs. Its mistakes are one UserError, each with its line. */
export function loadSamples(path: string, env: Environment, text = readTextFile(path, LIMITS.samplesBytes)) {
  const records = splitSamples(text, path);
  const [first] = records;
  if (first === undefined) throw new UserError(`${path}: holds no samples, so there is nothing to measure.`);

  if (isCheckSample(first.fields)) {
    const samples = readEach(records, path, isHookSample, readCheckSample);
    return { kind: 'checks' as const, samples: samples.flat(), disabled: samples.length - samples.flat().length };
  }
  const place = { folder: dirname(path), env };
  const samples = readEach(records, path, isCheckSample, (record, name) => readHookSample(record, name, place));
  return { kind: 'hook' as const, samples };
}

/** The kind of a file's samples, or else its mistakes. `text` takes the place of what is saved. */
export function examineSamples(path: string, env: Environment, text?: string) {
  try {
    return { kind: loadSamples(path, env, text).kind, mistakes: [] };
  } catch (error) {
    if (error instanceof SampleMistakes) return { mistakes: error.mistakes };
    throw error;
  }
}

export function isCheckSample(fields: JsonObject): boolean {
  return !isHookSample(fields) && ('check' in fields || 'known_pass' in fields);
}

function isHookSample(fields: JsonObject): boolean {
  return !('check' in fields) && ['message', 'command', 'writes'].some((key) => key in fields);
}

function readEach<Sample>(
  records: readonly SampleRecord[],
  path: string,
  isOtherKind: (fields: JsonObject) => boolean,
  read: (record: SampleRecord, name: string) => Sample,
): Sample[] {
  const mistakes: FileMistake[] = [];
  const samples = records.flatMap((record, index) => {
    try {
      if (isOtherKind(record.fields))
        throw new UserError('checks and the hook are measured apart. Give each a file of its own.');
      return [read(record, asString(record.fields.name) ?? `sample[${index}]`)];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mistakes.push({ line: record.line, message: error.message });
      return [];
    }
  });
  if (mistakes.length > 0) throw new SampleMistakes(path, mistakes);
  return samples;
}

/** A disabled check gives no sample. */
function readCheckSample({ fields, line }: SampleRecord, name: string): CheckSample | [] {
  if (!('check' in fields)) throw new UserError('"check" is missing. It takes one check, as a spec would give it.');
  const check = readCheck(fields.check, name);
  if (!check) return [];
  const knownPass = fields.known_pass;
  if (typeof knownPass === 'boolean') return { name: check.name, line, check, knownPass };
  throw new UserError('"known_pass" takes true or false, without quotes: whether this check ought to pass.');
}
