import { parseRecord, type Transcript, transcriptAt, transcriptOf } from '../hook/index.ts';
import { linesFromStart, UserError } from '../system/index.ts';
import type { HookSample } from './hook-sample.ts';
import type { PastTranscripts } from './past-transcripts.ts';
import type { ActionContext } from './stand-in.ts';

/** The moment that a sample describes. Folders that it does not name are taken from its transcript. */
export function sceneOf(sample: HookSample, past: PastTranscripts): ActionContext {
  const { cwd, project, transcript: given, transcript_line: line } = sample;
  if (given === undefined) return { cwd, projectFolder: project };

  const transcript = typeof given === 'string' ? fileAt(given, line, past) : transcriptOf(given);
  if (cwd && project) return { cwd, projectFolder: project, transcript };

  const began = firstFolder(typeof given === 'string' ? linesIn(given) : [...transcript.lines()].reverse());
  if (began === undefined) throw new UserError('"transcript" holds no conversation in Claude Code\'s format.');
  return { cwd: cwd ?? firstFolder(transcript.lines()), projectFolder: project ?? began, transcript };
}

function fileAt(path: string, line: number | undefined, past: PastTranscripts): Transcript {
  return line === undefined ? transcriptAt(path) : past.beforeLine(path, line);
}

function* linesIn(path: string): Generator<Buffer> {
  for (const { bytes } of linesFromStart(path)) yield bytes;
}

/** Undefined when no line is conversation, and empty when none names a folder. */
function firstFolder(lines: Iterable<Buffer>): string | undefined {
  let folder: string | undefined;
  for (const line of lines) {
    folder = parseRecord(line)?.cwd ?? folder;
    if (folder) break;
  }
  return folder;
}
