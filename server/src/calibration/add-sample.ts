import { existsSync } from 'node:fs';
import { applyEdits, modify } from 'jsonc-parser';
import { maskCommand, maskText } from '../guard/index.ts';
import { CLOSING_EVENTS, type LoggedBlock } from '../hook/index.ts';
import { hasTranscript, replay } from '../hosts/index.ts';
import { LIMITS, lineBreakOf, MASK, paced, readTextFile, replaceFiles, UserError } from '../system/index.ts';
import { type SampleLabel, sampleOfTurn, type WrittenSample } from './hook-sample.ts';
import { formatSamples, isJsonArray, splitSamples } from './samples-file.ts';
import { isCheckSample } from './samples.ts';

/** Adds a logged block to a samples file, which is created if need be, and returns the line where it starts. */
export async function addBlockAsSample(path: string, block: LoggedBlock, expect: SampleLabel) {
  return addSample(path, { ...(await sampleOfBlock(block)), expect });
}

/** The same for any hook sample. A message of a transcript is added once, since it would otherwise count twice. */
export function addSample(path: string, sample: WrittenSample) {
  const before = existsSync(path) ? readTextFile(path, LIMITS.samplesBytes, { utf8Only: true }) : '';
  const samples = splitSamples(before, path);
  if (samples.some(({ fields }) => isCheckSample(fields))) {
    throw new UserError(`${path} holds check samples. Give hook samples a file of their own.`);
  }
  const { transcript, transcript_line: line } = sample;
  const same = samples.find(
    ({ fields }) => line && fields.transcript === transcript && fields.transcript_line === line,
  );
  if (same) throw new UserError(`${path}:${same.line} has this message already. Change its "expect" there.`);
  const after = before.trim() === '' ? formatSamples([sample], path) : withSample(before, sample);
  replaceFiles([{ path, text: after }]);
  return { line: splitSamples(after, path).at(-1)?.line ?? 1 };
}

async function sampleOfBlock(block: LoggedBlock): Promise<WrittenSample> {
  const { kind, text, project, time, transcriptPath } = block;
  const common = { expect: null, name: `${block.rules.join(', ')} at ${time}` };
  if (text === MASK) throw new UserError('This block cannot be a sample, because all of its text is masked.');
  // A samples file is shared, and the log may hold entries that an earlier version masked less of.
  switch (kind) {
    case 'command':
      return { ...common, command: maskCommand(text), project };
    case 'powershell':
      return { ...common, command: maskCommand(text, 'powershell'), shell: 'powershell', project };
    case 'paths':
      return { ...common, writes: text.split('\n'), project };
    case 'task':
      throw new UserError('A sample is a message, a command or a write, and this block is of a task.');
    case 'message': {
      const turn = hasTranscript(transcriptPath) ? await findBlockedMessage(transcriptPath, block) : undefined;
      const note = 'Its transcript was not found, so only the wording is judged.';
      if (!turn || !transcriptPath) return { ...common, note, message: maskText(text) };
      return { ...sampleOfTurn(transcriptPath, turn.closing, turn.masked), ...common };
    }
  }
}

/**
 * The transcript has grown since, so the block is placed in it by its time and its words. `masked` is what the log has
 * masked of them: the hook knew the secrets of its own environment.
 */
export async function findBlockedMessage(transcript: string, { text, time }: LoggedBlock) {
  const pieces = text.replace(/…$/, '').trim().split(MASK);
  let turn;
  for await (const past of paced(replay(transcript))) {
    if (!CLOSING_EVENTS.includes(past.event.name) || past.time > time) continue;
    const masked = gapsBetween(pieces, past.event.message);
    if (masked) turn = { closing: past, masked };
  }
  return turn;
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
