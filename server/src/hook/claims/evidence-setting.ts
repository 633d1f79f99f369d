import type { HookEvent } from '../event.ts';
import type { Objection, RuleContext } from '../rule.ts';
import type { Transcript } from '../transcript/transcript.ts';

interface Judges {
  readonly byTranscript: (transcript: Transcript) => Objection | undefined;
  readonly byWording: () => Objection | undefined;
}

/** Asks the judges that the `evidence` setting names. Without a readable transcript, the wording is judged. */
export function judgeByEvidence(event: HookEvent, context: RuleContext, judges: Judges): Objection | undefined {
  const { evidence } = context.config;
  if (evidence === 'message') return judges.byWording();

  const transcript = context.openTranscript(event);
  if (!transcript) {
    const wasExpected = event.transcriptPath && event.message !== '';
    if (wasExpected)
      context.notify('The transcript could not be read, so the message was judged by its wording alone.');
    return judges.byWording();
  }
  const objection = judges.byTranscript(transcript);
  if (evidence === 'transcript' || (objection && !objection.warnOnly)) return objection;
  return judges.byWording() ?? objection;
}
