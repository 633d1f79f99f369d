// Finds claims that the work is done, works or was changed, and what each is about.
import type { CloseoutSection } from '../../packs/index.ts';
import { type MessageExcerpt, excerptOf, type Match, scan } from '../message/match.ts';
import type { ParsedMessage, Segment } from '../message/parsed-message.ts';
import { around, type Passage, wordsBetween, writtenOf } from '../message/passage.ts';
import { hasOtherSense, isNegated, isNegatedAfterwards, isSupposed } from './qualifiers.ts';

export interface Claim extends MessageExcerpt {
  /**
   * - `success`: "Done", "fixed", "works".
   * - `check`: "the tests pass".
   * - `prediction`: "should work now".
   * - `behaviour`: "the parser now accepts tabs".
   * - `change`: "Added a retry", "Here is what changed".
   */
  readonly kind: 'success' | 'check' | 'prediction' | 'behaviour' | 'change';
  /** `prose` is a document or a comment. `delivery` is a commit, a push, a merge or the like. */
  readonly subject: 'code' | 'prose' | 'delivery';
}

/** The kinds that have a pack section of their own. */
type SectionClaimKind = Exclude<Claim['kind'], 'check'>;

const CLAIM_SECTIONS: Readonly<Record<SectionClaimKind, CloseoutSection>> = {
  success: 'positive_closeout',
  prediction: 'predicted_success',
  behaviour: 'new_behaviour',
  change: 'change_report',
};

const SUBJECT_SECTIONS = [
  ['prose', 'prose_subject'],
  ['delivery', 'delivery_subject'],
] as const;

/** How many words may come between a claim and the thing that it is about. */
const SUBJECT_REACH = 3;

/** A claim of this many words or fewer, alone in its segment, names no subject: "Done", "All set". */
const BARE_WORDS = 2;

/** The first claim of a kind about code, or else the first about anything. */
export function findClaim(kind: SectionClaimKind, message: ParsedMessage): Claim | undefined {
  let other: Claim | undefined;
  for (const match of assertedClaims(kind, message)) {
    const subject = namedSubject(match, message) ?? impliedSubject(kind, match, message);
    const claim = { ...excerptOf(match, match.within.clause), kind, subject };
    if (subject === 'code') return claim;
    other ??= claim;
  }
  return other;
}

/** The matches of a kind's section that the message really asserts. */
export function* assertedClaims(kind: SectionClaimKind, message: ParsedMessage): Generator<Match<Segment>> {
  for (const match of candidates(kind, message)) {
    const segment = match.within;
    if (hasOtherSense(match, segment, message) || isNegated(match, segment, message)) continue;
    // "When the list is empty, it now shows a hint" is still a claim.
    const mayBeConditional = kind === 'behaviour' || kind === 'prediction';
    if (!mayBeConditional && isSupposed(match, segment, message)) continue;
    if (kind !== 'success' || !isNegatedAfterwards(match, segment, message)) yield match;
  }
}

function* candidates(kind: SectionClaimKind, message: ParsedMessage): Generator<Match<Segment>> {
  const section = CLAIM_SECTIONS[kind];
  yield* message.find(section, 'segments');
  if (message.packs.section(section).entries.every(({ bundled }) => bundled)) return;
  // An entry written for no-vibes may span our segments, as "done and dusted" does.
  for (const match of message.find(section, 'statements')) {
    if (!match.entry.bundled) yield { ...match, within: message.segmentAt(match, match.within) };
  }
}

function namedSubject(match: Match<Segment>, message: ParsedMessage): Claim['subject'] | undefined {
  const isClose = ({ line, start, end }: Passage) =>
    wordsBetween(line, Math.min(end, match.end), Math.max(start, match.start)) <= SUBJECT_REACH;
  const scope = [around(match, match.within)];
  const named = SUBJECT_SECTIONS.find(([, section]) =>
    [...scan(message.packs.section(section), scope, writtenOf)].some(isClose),
  );
  return named?.[0];
}

/** "Done" and "it now says" are about whatever the message reports having changed. */
function impliedSubject(kind: SectionClaimKind, match: Match<Segment>, message: ParsedMessage): Claim['subject'] {
  const segment = match.within;
  const isWhole = match.start === segment.start && match.end === segment.end;
  const isBare = kind === 'success' && isWhole && wordsBetween(match.line, match.start, match.end) <= BARE_WORDS;
  if (!isBare && kind !== 'behaviour') return 'code';
  const subject = message.remember(findChange)?.subject ?? 'code';
  // "Fixed. Pushed to main." still says that something was fixed.
  return subject === 'delivery' && (!isBare || message.isIn('repair', match, segment)) ? 'code' : subject;
}

function findChange(message: ParsedMessage): Claim | undefined {
  return findClaim('change', message);
}
