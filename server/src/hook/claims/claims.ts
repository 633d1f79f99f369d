import type { CloseoutSection } from '../../packs/index.ts';
import { around, type Passage, wordsBetween, writtenOf } from '../prose/passage.ts';
import { phraseOf } from '../prose/phrase.ts';
import { type Found, scan } from '../prose/scan.ts';
import type { Claim } from './closeout.ts';
import { hasOtherSense, isNegated, isNegatedAfterwards, isSupposed } from './mood.ts';
import type { Speech } from './speech.ts';
import type { Segment } from './stretch.ts';

export type WordedKind = Exclude<Claim['kind'], 'check'>;

export const CLAIM_SECTIONS: Readonly<Record<WordedKind, CloseoutSection>> = {
  success: 'positive_closeout',
  prediction: 'predicted_success',
  behaviour: 'new_behaviour',
  change: 'change_report',
};

const SUBJECT_SECTIONS = [
  ['prose', 'prose_subject'],
  ['delivery', 'delivery_subject'],
] as const;

/** How many words may stand between a claim and the thing that it is about. */
const SUBJECT_REACH = 3;

/** A claim of this many words or fewer, alone in its segment, names no subject: "Done", "All set". */
const BARE_WORDS = 2;

/** The first claim of a kind about code, or else the first about anything. */
export function findClaim(kind: WordedKind, speech: Speech): Claim | undefined {
  let other: Claim | undefined;
  for (const found of assertions(kind, speech)) {
    const subject = namedSubject(found, speech) ?? impliedSubject(kind, found, speech);
    const claim = { ...phraseOf(found, found.within.clause), kind, subject };
    if (subject === 'code') return claim;
    other ??= claim;
  }
  return other;
}

/** The hits of a kind's section that the message really asserts. */
export function* assertions(kind: WordedKind, speech: Speech): Generator<Found<Segment>> {
  for (const found of candidates(kind, speech)) {
    const segment = found.within;
    if (hasOtherSense(found, segment, speech) || isNegated(found, segment, speech)) continue;
    // "When the list is empty, it now shows a hint" is a claim all the same.
    const mayBeConditional = kind === 'behaviour' || kind === 'prediction';
    if (!mayBeConditional && isSupposed(found, segment, speech)) continue;
    if (kind !== 'success' || !isNegatedAfterwards(found, segment, speech)) yield found;
  }
}

function* candidates(kind: WordedKind, speech: Speech): Generator<Found<Segment>> {
  const section = CLAIM_SECTIONS[kind];
  yield* speech.find(section, 'segments');
  if (speech.packs.section(section).entries.every(({ bundled }) => bundled)) return;
  // An entry written for no-vibes may span our segments, as "done and dusted" does.
  for (const found of speech.find(section, 'statements')) {
    if (!found.entry.bundled) yield { ...found, within: speech.segmentAt(found, found.within) };
  }
}

function namedSubject(found: Found<Segment>, speech: Speech): Claim['subject'] | undefined {
  const isClose = ({ line, start, end }: Passage) =>
    wordsBetween(line, Math.min(end, found.end), Math.max(start, found.start)) <= SUBJECT_REACH;
  const scope = [around(found, found.within)];
  const named = SUBJECT_SECTIONS.find(([, section]) =>
    [...scan(speech.packs.section(section), scope, writtenOf)].some(isClose),
  );
  return named?.[0];
}

/** "Done" and "it now says" are about whatever the message reports having changed. */
function impliedSubject(kind: WordedKind, found: Found<Segment>, speech: Speech): Claim['subject'] {
  const segment = found.within;
  const isWhole = found.start === segment.start && found.end === segment.end;
  const isBare = kind === 'success' && isWhole && wordsBetween(found.line, found.start, found.end) <= BARE_WORDS;
  if (!isBare && kind !== 'behaviour') return 'code';
  const subject = speech.remember(findChange)?.subject ?? 'code';
  // "Fixed. Pushed to main." still says that something was fixed.
  return subject === 'delivery' && (!isBare || speech.isIn('repair', found, segment)) ? 'code' : subject;
}

function findChange(speech: Speech): Claim | undefined {
  return findClaim('change', speech);
}
