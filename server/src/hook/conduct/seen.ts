import { toolOutputs, utterances } from '../transcript/search.ts';
import type { Transcript } from '../transcript/transcript.ts';

/** Whether something that the agent was shown or told passes the test. Its own words are no source. */
export function wasShown(transcript: Transcript, test: (text: string) => boolean): boolean {
  for (const output of toolOutputs(transcript)) if (test(output)) return true;
  for (const { speaker, text } of utterances(transcript)) if (speaker !== 'agent' && test(text)) return true;
  return false;
}
