// The ledger holds all of a turn in memory. The hook reads few of its outputs, but a review reads them all.
import type { Transcript, TranscriptEntry } from '../hook/index.ts';
import { lazy, LIMITS } from '../system/index.ts';

type ShellRun = Extract<TranscriptEntry, { kind: 'shell' }>;

/** Of these the ledger gets more than it reads. Of older ones it gets the ends, where a runner sums up. */
const LATEST_COMMANDS = 500;
const KEPT = { latest: { head: 8000, tail: 16_000 }, older: { head: 500, tail: 1500 } } as const;

/**
 * The transcript without the middle of long outputs, and without the start of a turn that is past the limit. What is
 * left then begins with a summary, as after a compaction, so the ledger knows that there was more than it sees.
 */
export function withinLimit(transcript: Transcript, onCut: () => void): Transcript {
  function* ownEntries(): Generator<TranscriptEntry> {
    let left: number = LIMITS.reviewedEntriesInTurn;
    let commands = 0;
    for (const entry of transcript.ownEntries()) {
      if (entry.kind === 'prompt') left = Infinity;
      if (left-- === 0) {
        onCut();
        yield { kind: 'summary', text: '', time: entry.time, cwd: entry.cwd };
        return;
      }
      yield entry.kind === 'shell' ? withEnds(entry, KEPT[++commands > LATEST_COMMANDS ? 'older' : 'latest']) : entry;
    }
  }
  return { ...transcript, ownEntries };
}

function withEnds(run: ShellRun, { head, tail }: { readonly head: number; readonly tail: number }): ShellRun {
  const result = lazy(() => {
    const whole = run.result();
    if (whole.output.length <= head + tail) return whole;
    // A slice would keep the whole text alive.
    return { ...whole, output: structuredClone(`${whole.output.slice(0, head)}…\n…${whole.output.slice(-tail)}`) };
  });
  return { ...run, result };
}
