import type { LaterOutput } from '../../transcripts/later-outputs.ts';
import type { End } from './records.ts';
import type { Poll } from './replies.ts';

/** An end without its output, which is read again when it is needed, so that a long turn need not stay in memory. */
export type KeptEnd = End & { readonly readOutput: () => string };

export type LazyParts = () => readonly string[] | undefined;

/** What is known of the records after some point. Reading from the end, each result comes before its call. */
export class LaterRecords {
  readonly outputs = new Map<string, LazyParts>();
  readonly ends = new Map<string, KeptEnd>();
  /** The files that the turn goes on to add, each with the text that it had if an earlier patch deleted it. */
  readonly added = new Map<string, { before: string | undefined }>();
  /** These three are last first. */
  readonly reports: LaterOutput[] = [];
  readonly polls: Poll[] = [];
  readonly waits: { readonly cellId: string; readonly parts: LazyParts }[] = [];

  /** The output and the end of one call. */
  take(id: string): { parts: LazyParts; end: KeptEnd | undefined } {
    const taken = { parts: this.outputs.get(id) ?? (() => undefined), end: this.ends.get(id) };
    this.outputs.delete(id);
    this.ends.delete(id);
    return taken;
  }

  /** What began at `time` or after it and has met no call, oldest first. An end is written late, but says when it began. */
  takeStartedSince(time: string): KeptEnd[] {
    const since = Date.parse(time);
    const ends = [...this.ends.values()].filter(({ startedMs }) => startedMs !== undefined && startedMs >= since);
    for (const { id } of ends) this.ends.delete(id);
    return ends.reverse().sort((a, b) => (a.startedMs ?? 0) - (b.startedMs ?? 0));
  }
}

/** A list as it is now, though it goes on growing. */
export function soFar<Item>(list: readonly Item[]): () => Item[] {
  const { length } = list;
  return () => list.slice(0, length);
}
