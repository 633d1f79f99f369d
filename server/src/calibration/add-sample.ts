import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { applyEdits, type JSONPath, modify } from 'jsonc-parser';
import { maskCommand, maskText } from '../guard/index.ts';
import { CLOSING_EVENTS, type HookEvent, type LoggedBlock } from '../hook/index.ts';
import { hasTranscript, replay } from '../hosts/index.ts';
import {
  type Environment,
  LIMITS,
  lineBreakOf,
  MASK,
  orUndefined,
  paced,
  readTextFile,
  replaceFiles,
  UserError,
} from '../system/index.ts';
import { checkFields, type SampleLabel, sampleOfTurn, type WrittenSample } from './hook-sample.ts';
import { fromPortable, toPortable } from './portable.ts';
import { formatSamples, isJsonArray, splitSamples } from './samples-file.ts';
import { isCheckSample } from './samples.ts';

export interface AddedSample {
  /** Where the sample starts. */
  readonly line: number;
  /** The file had it already, and it now has the given label. */
  readonly wasThere: boolean;
}

/** Adds a logged block to a samples file, which is created if need be. */
export async function addBlockAsSample(path: string, block: LoggedBlock, expect: SampleLabel, env: Environment) {
  return addSample(path, { ...(await sampleOfBlock(block)), expect }, env);
}

/** The same for any hook sample. Each is added once, since it would otherwise count twice or contradict itself. */
export function addSample(path: string, sample: WrittenSample, env: Environment): AddedSample {
  const before = existsSync(path) ? readTextFile(path, LIMITS.samplesBytes, { utf8Only: true }) : '';
  const samples = splitSamples(before, path);
  if (samples.some(({ fields }) => isCheckSample(fields))) {
    throw new UserError(`${path} holds check samples. Give hook samples a file of their own.`);
  }
  const place = { folder: dirname(path), env };
  const portable = toPortable(sample, place);
  const subject = subjectOf(fromPortable(portable, place));
  const same = [...samples.entries()].filter(
    ([, { fields }]) => orUndefined(() => subjectOf(fromPortable(checkFields(fields), place))) === subject,
  );
  const [first] = same;
  if (first) {
    const text = same.reduce((text, [index, { line }]) => withLabel(text, index, line, sample.expect), before);
    if (text !== before) replaceFiles([{ path, text }]);
    return { line: first[1].line, wasThere: true };
  }
  const after = before.trim() === '' ? formatSamples([portable], path) : withSample(before, portable);
  replaceFiles([{ path, text: after }]);
  return { line: splitSamples(after, path).at(-1)?.line ?? 1, wasThere: false };
}

/** All that the hook's verdict on a sample rests on. */
function subjectOf(sample: WrittenSample): string {
  const {
    message,
    command,
    shell = 'posix',
    writes,
    project,
    cwd = project,
    transcript,
    transcript_line: line,
  } = sample;
  return JSON.stringify(line ? [transcript, line] : [message, command, shell, writes, cwd, transcript]);
}

function withLabel(text: string, index: number, line: number, expect: WrittenSample['expect']): string {
  const relabel = (json: string, path: JSONPath) => applyEdits(json, modify(json, [...path, 'expect'], expect, {}));
  if (isJsonArray(text)) return relabel(text, [index]);
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  return lines.map((content, at) => (at === line - 1 ? relabel(content, []) : content)).join('');
}

async function sampleOfBlock(block: LoggedBlock): Promise<WrittenSample> {
  const { kind, text, project, cwd = project, time, transcriptPath } = block;
  const folders = { ...(cwd !== project && { cwd }), project };
  const common = { expect: null, name: `${block.rules.join(', ')} at ${time}` };
  if (text === MASK) throw new UserError('This block cannot be a sample, because all of its text is masked.');
  // A samples file is shared, and the log may hold entries that an earlier version masked less of.
  switch (kind) {
    case 'command':
      return { ...common, command: maskCommand(text), ...folders };
    case 'powershell':
      return { ...common, command: maskCommand(text, 'powershell'), shell: 'powershell', ...folders };
    case 'paths':
      return { ...common, writes: text.split('\n'), ...folders };
    case 'task':
      throw new UserError('A sample is a message, a command or a write, and this block is of a task.');
    case 'message': {
      const turn = hasTranscript(transcriptPath) ? await findBlockedMessage(transcriptPath, block) : undefined;
      const note = 'Its transcript was not found, so only the wording is judged.';
      if (!turn || !transcriptPath) return { ...common, note, message: maskText(text), project };
      return { ...sampleOfTurn(transcriptPath, turn.closing, turn.masked), ...common };
    }
  }
}

/**
 * The transcript has grown since, so the block is placed in it by its time and its words. `masked` is what the log has
 * masked of them: the hook knew the secrets of its own environment. `textOf` gives the words of an event that may be it.
 */
export async function findBlockedMessage(transcript: string, { text, time }: LoggedBlock, textOf = closingMessageOf) {
  const pieces = text.replace(/…$/, '').trim().split(MASK);
  let turn;
  for await (const past of paced(replay(transcript))) {
    const said = textOf(past.event);
    if (said === undefined || past.time > time) continue;
    const masked = gapsBetween(pieces, said);
    if (masked) turn = { closing: past, masked };
  }
  return turn;
}

function closingMessageOf({ name, message }: HookEvent): string | undefined {
  return CLOSING_EVENTS.includes(name) ? message : undefined;
}

/** What a message has between the pieces. Undefined unless it holds them all, in order. */
function gapsBetween([first = '', ...rest]: readonly string[], message: string): string[] | undefined {
  if (!message.includes(first)) return undefined;
  const gaps: string[] = [];
  let end = message.indexOf(first) + first.length;
  for (const piece of rest) {
    const start = piece === '' ? end + message.slice(end).search(/\s|$/) : message.indexOf(piece, end + 1);
    if (start < 0) return undefined;
    gaps.push(message.slice(end, start));
    end = start + piece.length;
  }
  return gaps;
}

function withSample(text: string, sample: WrittenSample): string {
  const eol = lineBreakOf(text);
  if (!isJsonArray(text)) return `${text.trimEnd()}${eol}${JSON.stringify(sample)}${eol}`;
  const indent = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { eol, insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  return applyEdits(text, modify(text, [-1], sample, { formattingOptions }));
}
