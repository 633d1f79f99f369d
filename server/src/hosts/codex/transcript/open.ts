import type { HookEvent, Transcript } from '../../../hook/index.ts';
import { type Environment, lazy, placedLinesFromEnd, readPart } from '../../../system/index.ts';
import { entriesIn } from './entries.ts';
import { findRollout } from './files.ts';
import { ownStartOf, readHeader } from './header.ts';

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
  if (!header) return undefined;
  const start = lazy(() => ownStartOf(path, header));
  function* lines() {
    for (const { bytes, offset } of placedLinesFromEnd(path, end)) {
      if (offset < start()) return;
      yield { bytes, again: reader(path, offset, bytes.length) };
    }
  }
  return { ownEntries: () => entriesIn(lines(), header), subagent: (id) => subagentNear(path, id) };
}

function reader(path: string, offset: number, length: number): () => Buffer {
  return () => readPart(path, offset, length);
}

function subagentNear(path: string, id: string): Transcript | undefined {
  const found = findRollout(id, path);
  return found === undefined ? undefined : rolloutAt(found);
}
