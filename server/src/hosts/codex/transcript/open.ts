import type { HookEvent, Transcript, TranscriptEntry } from '../../../hook/index.ts';
import { type Environment, placedLinesFromEnd, readPart } from '../../../system/index.ts';
import { entriesIn, type RolloutLine } from './entries.ts';
import { findRollout } from './files.ts';
import { type Header, ownStartOf, readHeader } from './header.ts';

/** The rollout of the agent that the event is about. Undefined for a file in another format. */
export const openTranscript: (event: HookEvent, env: Environment) => Transcript | undefined = (event) => {
  const { transcriptPath, subagent } = event;
  const path = subagent?.transcriptPath ?? transcriptPath;
  if (!path) return undefined;
  const isAnothers = subagent && !subagent.transcriptPath && readHeader(path)?.id !== subagent.id;
  return isAnothers ? subagentNear(path, subagent.id) : rolloutAt(path);
};

/** The rollout in a file, as it stood when the file was `end` bytes long. */
export function rolloutAt(path: string, end?: number): Transcript | undefined {
  const header = readHeader(path);
  return header && { ownEntries: () => entriesAt(path, header, end), subagent: (id) => subagentNear(path, id) };
}

function* entriesAt(path: string, header: Header, end: number | undefined): Generator<TranscriptEntry> {
  yield* entriesIn(linesOf(path, ownStartOf(path, header), end), header);
  const { base, id, owner } = header;
  if (!base || owner !== 'main') return;
  const basePath = findRollout(base.id, path);
  const baseHeader = basePath === undefined ? undefined : readHeader(basePath);
  // Ids sort by time, so that going only to older ones cannot loop.
  if (basePath && baseHeader && baseHeader.id < id) yield* entriesAt(basePath, baseHeader, base.end);
  else yield { kind: 'unseen', time: '', cwd: '' };
}

function* linesOf(path: string, start: number, end: number | undefined): Generator<RolloutLine> {
  for (const { bytes, offset } of placedLinesFromEnd(path, end)) {
    if (offset < start) return;
    const { length } = bytes;
    yield { bytes, again: () => readPart(path, offset, length) };
  }
}

function subagentNear(path: string, id: string): Transcript | undefined {
  const found = findRollout(id, path);
  return found === undefined ? undefined : rolloutAt(found);
}
