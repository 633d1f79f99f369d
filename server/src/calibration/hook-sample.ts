import { basename } from 'node:path';
import { maskText } from '../guard/index.ts';
import type { HookEvent } from '../hook/index.ts';
import { hasTranscript, type PastEvent } from '../hosts/index.ts';
import { isObject, type JsonObject, quote, UserError } from '../system/index.ts';
import { fromPortable, type SamplesPlace } from './portable.ts';
import type { SampleRecord } from './samples-file.ts';

export type SampleLabel = 'block' | 'allow';

/** A hook sample as it stands in a file. schemas/samples.schema.json describes each field. */
export interface WrittenSample {
  readonly expect: SampleLabel | null;
  readonly name?: string;
  readonly note?: string;
  readonly message?: string;
  readonly command?: string;
  readonly shell?: 'posix' | 'powershell';
  readonly writes?: readonly string[];
  readonly subagent?: boolean;
  readonly transcript?: string | readonly JsonObject[];
  readonly transcript_line?: number;
  readonly cwd?: string;
  readonly project?: string;
}

/** What the agent said or did. */
export type AgentAction = Omit<HookEvent, 'cwd'>;

/** A checked sample, whose transcript path is absolute. */
export interface HookSample extends WrittenSample {
  readonly name: string;
  readonly line: number;
  readonly action: AgentAction;
}

const isText = (value: unknown) => typeof value === 'string';
const isListOf = (value: unknown, test: (item: unknown) => boolean) => Array.isArray(value) && value.every(test);

/** For each field, what it takes and how to tell. Other fields are the user's own. */
const FIELDS: Record<Exclude<keyof WrittenSample, 'note'>, readonly [string, (value: unknown) => boolean]> = {
  expect: ['"block", "allow" or null', (value) => value === 'block' || value === 'allow'],
  name: ['text', isText],
  message: ['text', isText],
  command: ['text', isText],
  shell: ['"posix" or "powershell"', (value) => value === 'posix' || value === 'powershell'],
  writes: ['a list of paths', (value) => isListOf(value, isText)],
  subagent: ['true or false', (value) => typeof value === 'boolean'],
  transcript: ['a path or a list of records', (value) => isText(value) || isListOf(value, isObject)],
  transcript_line: ['a line number, counted from 1', (value) => Number.isInteger(value) && Number(value) > 0],
  cwd: ['a path', isText],
  project: ['a path', isText],
};

/** Throws a UserError at the first mistake. */
export function readHookSample({ fields, line }: SampleRecord, name: string, place: SamplesPlace): HookSample {
  const sample = fromPortable(checkFields(fields), place);
  const action = actionOf(sample);
  if (!('expect' in fields)) throw new UserError('"expect" is missing. Set it to "block" or "allow".');
  if (typeof sample.transcript !== 'string') {
    if (sample.transcript_line === undefined) return { ...sample, name, line, action };
    throw new UserError('"transcript_line" needs "transcript" to be the path of a file.');
  }
  const { transcript } = sample;
  // Falling back to the wording rules, as the hook would, measures something else.
  if (sample.expect === null || hasTranscript(transcript)) return { ...sample, name, line, action };
  throw new UserError(`the transcript ${quote(transcript, 500)} is missing, empty or unreadable.`);
}

export function checkFields(fields: JsonObject): WrittenSample {
  const slip = Object.keys(fields).find((key) => /^tra?ns\w*pt/i.test(key) && !(key in FIELDS));
  if (slip !== undefined) throw new UserError(`${quote(slip)} is no field. Use "transcript" and "transcript_line".`);

  const given = Object.entries(FIELDS).filter(([key]) => (fields[key] ?? null) !== null);
  for (const [key, [wanted, isRight]] of given) {
    if (!isRight(fields[key])) throw new UserError(`"${key}" takes ${wanted}.`);
  }
  return { expect: null, ...Object.fromEntries(given.map(([key]) => [key, fields[key]])) };
}

function actionOf({ message, command, shell = 'posix', writes, subagent }: WrittenSample): AgentAction {
  if ([message, command, writes].filter((field) => field !== undefined).length !== 1) {
    throw new UserError('a sample has exactly one of "check", "message", "command" and "writes".');
  }
  if (message !== undefined) return { name: subagent ? 'SubagentStop' : 'Stop', message };
  const call = command === undefined ? { writtenPaths: writes } : { shell: { command, dialect: shell } };
  return { name: 'PreToolUse', message: '', ...call };
}

/** A past turn as a sample without a label. It points into its transcript, and copies only the message, less `secrets`. */
export function sampleOfTurn(
  transcript: string,
  { event, line, projectFolder }: PastEvent,
  secrets: readonly string[],
): WrittenSample {
  return {
    expect: null,
    name: `${basename(transcript)}:${line}`,
    message: maskText(event.message, secrets),
    ...(event.subagent && { subagent: true }),
    transcript,
    transcript_line: line,
    cwd: event.cwd,
    project: projectFolder,
  };
}
