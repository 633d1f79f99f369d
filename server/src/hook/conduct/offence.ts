import type { ExcuseSection, TriggerSection } from '../../packs/index.ts';
import { sentenceAround, writtenOf } from '../prose/passage.ts';
import { first, type Found } from '../prose/scan.ts';
import { utterances } from '../transcript/search.ts';
import type { Transcript } from '../transcript/transcript.ts';
import type { Remarks, Window } from './remarks.ts';

/** The one shape of the conduct rules: words that are at fault unless something excuses them. */
export interface Offence {
  readonly trigger: TriggerSection;
  /** Where the trigger counts. By default, anywhere. */
  readonly window?: Window;
  readonly excuses: readonly Excuse[];
  /** Words with which the user's latest prompt asks for the very thing. */
  readonly invitation?: ExcuseSection;
  /** Whether the transcript shows the words to be true. */
  readonly isBorneOut?: (words: Found, transcript: Transcript, remarks: Remarks) => boolean;
  /** What the message does wrong. It follows "The message". */
  readonly fault: string;
  readonly repair: string;
}

export interface Excuse {
  readonly section: ExcuseSection;
  /** By default, anywhere in the message. */
  readonly within?: Window | 'sentence';
  /** The words only say what a transcript would show, so they count only when there is none. */
  readonly standsIn?: boolean;
}

/** Each look-up may read the whole transcript. */
const MOST_LOOK_UPS = 20;

/** The first words of a message that commit the offence. The transcript is opened only once there are some. */
export function findOffence(
  offence: Offence,
  remarks: Remarks,
  openTranscript: () => Transcript | undefined,
): Found | undefined {
  if (!first(remarks.triggers(offence.trigger, offence.window))) return undefined;
  const transcript = openTranscript();
  const excuses = offence.excuses.filter(({ standsIn }) => !standsIn || !transcript);
  if (excuses.some(({ section, within }) => within !== 'sentence' && remarks.holds(section, within))) return undefined;
  if (transcript && isInvited(offence, transcript, remarks)) return undefined;

  const borneOut = new Set<string>();
  for (const found of remarks.triggers(offence.trigger, offence.window)) {
    const sentence = writtenOf(sentenceAround(found));
    const isExcused = ({ section, within }: Excuse) =>
      within === 'sentence' && remarks.packs.section(section).find(sentence) !== undefined;
    const key = `${writtenOf(found)}\n${sentence}`;
    if (borneOut.has(key) || excuses.some(isExcused)) continue;
    if (!transcript || !offence.isBorneOut?.(found, transcript, remarks)) return found;
    if (borneOut.add(key).size === MOST_LOOK_UPS) break;
  }
  return undefined;
}

function isInvited({ invitation }: Offence, transcript: Transcript, { packs }: Remarks): boolean {
  if (!invitation) return false;
  const prompt = first(utterances(transcript), ({ speaker }) => speaker === 'user');
  return prompt !== undefined && packs.section(invitation).find(prompt.text.replaceAll('’', "'")) !== undefined;
}
