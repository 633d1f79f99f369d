import { dirname } from 'node:path';
import { type Check, readCheck } from '../gate/index.ts';
import { asString, type JsonObject, LIMITS, plural, readTextFile, UserError } from '../system/index.ts';
import { readHookSample } from './hook-sample.ts';
import { type SampleRecord, splitSamples } from './samples-file.ts';

export interface CheckSample {
  readonly name: string;
  readonly line: number;
  readonly check: Check;
  readonly knownPass: boolean;
}

const MISTAKES_SHOWN = 20;

/** Reads a whole samples file before anything runs. Its mistakes are one UserError, each with its line. */
export function loadSamples(path: string) {
  const records = splitSamples(readTextFile(path, LIMITS.samplesBytes), path);
  const [first] = records;
  if (first === undefined) throw new UserError(`${path}: holds no samples, so there is nothing to measure.`);

  const ofChecks = isCheckSample(first.fields);
  const stranger = records.find(({ fields }) => (ofChecks ? isHookSample(fields) : isCheckSample(fields)));
  if (stranger) {
    throw new UserError(
      `${path}:${stranger.line}: checks and the hook are measured apart. Give each a file of its own.`,
    );
  }
  if (ofChecks) return { kind: 'checks' as const, samples: readEach(records, path, readCheckSample) };
  return { kind: 'hook' as const, samples: readEach(records, path, readHookSample) };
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
  read: (record: SampleRecord, name: string, folder: string) => Sample,
): Sample[] {
  const mistakes: string[] = [];
  const samples = records.flatMap((record, index) => {
    try {
      return [read(record, asString(record.fields.name) ?? `sample[${index}]`, dirname(path))];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mistakes.push(`${path}:${record.line}: ${error.message}`);
      return [];
    }
  });
  if (mistakes.length === 0) return samples;
  const heading = mistakes.length > 1 ? [`${plural(mistakes.length, 'mistake')} in ${path}`] : [];
  throw new UserError([...heading, ...mistakes.slice(0, MISTAKES_SHOWN)].join('\n'));
}

function readCheckSample({ fields, line }: SampleRecord, name: string): CheckSample {
  if (!('check' in fields)) throw new UserError('"check" is missing. It takes one check, as a spec would give it.');
  const check = readCheck(fields.check, name);
  const knownPass = fields.known_pass;
  if (typeof knownPass === 'boolean') return { name: check.name, line, check, knownPass };
  throw new UserError('"known_pass" takes true or false, without quotes: whether this check ought to pass.');
}
