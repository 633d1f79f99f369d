import type { Transcript, TranscriptEntry } from '../hook/index.ts';
import { LIMITS } from '../system/index.ts';

/**
 * The transcript without the start of a turn that is past the limit. What is left begins with a summary, as after a
 * compaction, so the ledger knows that there was more than it sees.
 */
export function withinLimit(transcript: Transcript, onCut: () => void): Transcript {
  function* ownEntries(): Generator<TranscriptEntry> {
    let left: number = LIMITS.reviewedEntriesInTurn;
    for (const entry of transcript.ownEntries()) {
      if (entry.kind === 'prompt') left = Infinity;
      if (left-- === 0) {
        onCut();
        yield { kind: 'summary', text: '', time: entry.time, cwd: entry.cwd };
        return;
      }
      yield entry;
    }
  }
  return { ...transcript, ownEntries };
}
