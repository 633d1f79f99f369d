import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import writeFileAtomic from 'write-file-atomic';
import type { LoggedBlock } from '../hook/block-log.ts';
import { type Closing, replay } from '../hook/transcript/replay.ts';
import { hasContent } from '../hook/transcript/transcript.ts';
import { UserError } from '../system/errors.ts';
import { LIMITS } from '../system/limits.ts';
import { paced } from '../system/pacing.ts';
import { lineBreakOf } from '../system/places.ts';
import { maskSecrets } from '../system/secrets.ts';
import { readTextFile } from '../system/text-file.ts';
import type { Outcome, WrittenSample } from './hook-sample.ts';
import { formatSamples, isJsonArray, splitSamples } from './samples-file.ts';
import { isCheckSample } from './samples.ts';
import { sampleOfTurn } from './turn-sample.ts';

/** Adds a logged block to a samples file, which is created if need be, and returns the line where it starts. */
export async function addBlockAsSample(path: string, block: LoggedBlock, expect: Outcome): Promise<{ line: number }> {
  const sample = { ...(await sampleOfBlock(block)), expect };
  const before = existsSync(path) ? readTextFile(path, LIMITS.samplesBytes) : '';
  if (splitSamples(before, path).some(({ fields }) => isCheckSample(fields))) {
    throw new UserError(`${path} holds check samples. Give hook samples a file of their own.`);
  }
  const after = before.trim() === '' ? formatSamples([sample], path) : withSample(before, sample);
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, after);
  return { line: splitSamples(after, path).at(-1)?.line ?? 1 };
}

async function sampleOfBlock(block: LoggedBlock): Promise<WrittenSample> {
  const { kind, text, project, time, transcriptPath } = block;
  const common = { expect: null, name: `${block.rules.join(', ')} at ${time}` };
  switch (kind) {
    case 'command':
      return { ...common, command: text, project };
    case 'powershell':
      return { ...common, command: text, shell: 'powershell', project };
    case 'paths':
      return { ...common, writes: text.split('\n'), project };
    case 'task':
      throw new UserError('A sample is a message, a command or a write, and this block is of a task.');
    case 'message': {
      const turn = hasContent(transcriptPath) ? await findTurn(transcriptPath, block) : undefined;
      if (turn && transcriptPath) return { ...sampleOfTurn(transcriptPath, turn), ...common };
      return { ...common, note: 'Its transcript was not found, so only the wording is judged.', message: text };
    }
  }
}

/** The transcript has grown since, so the block is placed in it by its time and its words. */
async function findTurn(transcript: string, { text, time }: LoggedBlock): Promise<Closing | undefined> {
  const logged = text.replace(/…$/, '').trim();
  let turn: Closing | undefined;
  for await (const moment of paced(replay(transcript))) {
    if (moment.kind !== 'closing' || moment.time > time) continue;
    if (maskSecrets(moment.message).includes(logged)) turn = moment;
  }
  return turn;
}

function withSample(text: string, sample: WrittenSample): string {
  const eol = lineBreakOf(text);
  if (!isJsonArray(text)) return `${text.trimEnd()}${eol}${JSON.stringify(sample)}${eol}`;
  const indent = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { eol, insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  return applyEdits(text, modify(text, [-1], sample, { formattingOptions }));
}
