import { dirname } from 'node:path';
import { type Check, readCheck } from '../gate/index.ts';
import { asString, type JsonObject, LIMITS, plural, readTextFile, UserError } from '../system/index.ts';
import { type HookSample, readHookSample } from './hook-sample.ts';
import { type SampleRecord, splitSamples } from './samples-file.ts';

export interface CheckSample {
  readonly name: string;
  readonly check: Check;
  readonly knownPass: boolean;
}

export type WithLine<Sample> = Sample & { readonly line: number };

export type Samples =
  | { readonly kind: 'checks'; readonly samples: readonly WithLine<CheckSample>[] }
  | { readonly kind: 'hook'; readonly samples: readonly WithLine<HookSample>[] };

const MISTAKES_SHOWN = 20;

/** Reads a whole samples file before anything runs. Its mistakes are one UserError, each with its line. */
export function loadSamples(path: string): Samples {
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
  if (ofChecks) return { kind: 'checks', samples: readEach(records, path, readCheckSample) };
  return {
    kind: 'hook',
    samples: readEach(records, path, (fields, name) => readHookSample(fields, name, dirname(path))),
  };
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
  read: (fields: JsonObject, name: string) => Sample,
): WithLine<Sample>[] {
  const mistakes: string[] = [];
  const samples = records.flatMap(({ fields, line }, index) => {
    try {
      return [{ ...read(fields, asString(fields.name) ?? `sample[${index}]`), line }];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mistakes.push(`${path}:${line}: ${error.message}`);
      return [];
    }
  });
  if (mistakes.length === 0) return samples;
  const heading = mistakes.length > 1 ? [`${plural(mistakes.length, 'mistake')} in ${path}`] : [];
  throw new UserError([...heading, ...mistakes.slice(0, MISTAKES_SHOWN)].join('\n'));
}

function readCheckSample(fields: JsonObject, name: string): CheckSample {
  if (!('check' in fields)) throw new UserError('"check" is missing. It takes one check, as a spec would give it.');
  const check = readCheck(fields.check, name);
  const knownPass = fields.known_pass;
  if (typeof knownPass === 'boolean') return { name: check.name, check, knownPass };
  throw new UserError('"known_pass" takes true or false, without quotes: whether this check ought to pass.');
}
