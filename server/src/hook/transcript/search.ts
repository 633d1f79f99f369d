import { entriesOf } from './entries.ts';
import type { Transcript } from './transcript.ts';

/** What tools and subagents showed the agent, last first. Stop at the first hit: the rest is then never read. */
export function* toolOutputs(transcript: Transcript): Generator<string> {
  for (const entry of entriesOf(transcript)) {
    if (entry.kind === 'shell' || entry.kind === 'tool') yield entry.result()?.output ?? '';
    if (entry.kind === 'delegation') yield entry.report;
  }
}

export interface Utterance {
  readonly speaker: 'user' | 'agent' | 'summary';
  readonly text: string;
}

const SPEAKERS = { prompt: 'user', remark: 'agent', summary: 'summary' } as const;

/** What was said, last first. The closing message itself may or may not be on disk yet. */
export function* utterances(transcript: Transcript): Generator<Utterance> {
  for (const entry of entriesOf(transcript)) {
    if ('text' in entry) yield { speaker: SPEAKERS[entry.kind], text: entry.text };
  }
}
