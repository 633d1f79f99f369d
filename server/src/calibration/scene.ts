import { parseRecord } from '../hook/transcript/records.ts';
import { type Transcript, transcriptAt, transcriptOf } from '../hook/transcript/transcript.ts';
import { UserError } from '../system/errors.ts';
import { linesFromStart } from '../system/file-lines.ts';
import type { HookSample } from './hook-sample.ts';
import type { Scene } from './judge-action.ts';

/** Where each line of a transcript starts, by path. Many samples come from one transcript. */
export type LineOffsets = Map<string, readonly number[]>;

/** The moment that a sample describes. Folders that it does not name are taken from its transcript. */
export function sceneOf(sample: HookSample, lineOffsets: LineOffsets): Scene {
  const { cwd, project } = sample;
  const transcript = transcriptAsItStood(sample, lineOffsets);
  if (transcript === undefined || (cwd && project)) return { cwd, projectFolder: project, transcript };

  const folders = foldersIn(transcript);
  return { cwd: cwd ?? folders.at(0), projectFolder: project ?? folders.at(-1), transcript };
}

function transcriptAsItStood(sample: HookSample, lineOffsets: LineOffsets): Transcript | undefined {
  const { transcript, transcript_line: line } = sample;
  if (typeof transcript !== 'string') return transcript && transcriptOf(transcript);
  if (line === undefined) return transcriptAt(transcript);

  const offsets = lineOffsets.get(transcript) ?? Array.from(linesFromStart(transcript), ({ offset }) => offset);
  lineOffsets.set(transcript, offsets);
  const end = offsets[line - 1];
  if (end === undefined) throw new UserError(`"transcript_line" is ${line}, which is past the end of ${transcript}.`);
  return transcriptAt(transcript, end);
}

/** The agent's working folders, last first. */
function foldersIn(transcript: Transcript): string[] {
  const folders = Array.from(transcript.lines(), (line) => parseRecord(line)?.cwd).filter((cwd) => cwd !== undefined);
  if (folders.length > 0) return folders.filter((cwd) => cwd !== '');
  throw new UserError('"transcript" holds no conversation in Claude Code\'s format.');
}
