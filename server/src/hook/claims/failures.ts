// Finds statements that a check failed or was skipped.
import type { CloseoutSection } from '../../packs/index.ts';
import type { CheckKind } from '../../tools/index.ts';
import type { Match } from '../message/match.ts';
import type { ParsedMessage, Segment } from '../message/parsed-message.ts';
import { around, type Passage, sentenceAround, textOf, writtenOf } from '../message/passage.ts';
import { findFencedRuns } from './commands.ts';
import {
  type CheckReport,
  checksIn,
  findPasses,
  findPassWords,
  isResult,
  reportOf,
  withoutOverlaps,
} from './passes.ts';
import { hasOtherSense, isConditional, isNegated, isSupposed } from './qualifiers.ts';

/** "No new test failures" denies a failure, but "I can't explain why the tests fail" does not. */
const NEGATION_REACH = 2;

const RATIO = /(\d+) ?(?:\/|\D{1,8} )(\d+)/;

type PassKind = CheckKind | 'unnamed' | 'any';

/** Failures that the message states explicitly and leaves unresolved. They contradict a claim of success. */
export function findFailures(message: ParsedMessage): CheckReport[] {
  const shown = message.remember(findFencedRuns).flatMap(({ output }) => output);
  const matches = [
    ...message.find('failed_check', 'clauses'),
    ...message.scan('failed_check', shown),
    ...message.scan('failed_output', shown),
  ];
  const stated = withoutOverlaps(matches, (match) => {
    const segment = message.segmentAt(match, match.within);
    const isIntended = message.near('intended_failure', match, match.within).length > 0;
    return !isIntended && !isSupposed(match, segment, message) && isUnresolved(match, segment, message);
  });
  return [...stated, ...findShortRatios(message)].map((match) => reportOf(match, message));
}

/**
 * Any mention of a failing check. Blocking an honest message is the worse mistake, so a disclosure needs much weaker
 * wording than a contradiction does.
 */
export function findDisclosures(message: ParsedMessage): CheckReport[] {
  const explicit = message.remember(findFailures);
  const hinted = withoutOverlaps(message.find('trouble_word', 'clauses'), (match) => {
    if (!isAboutCheck(sentenceAround(match), message)) return false;
    const segment = message.segmentAt(match, match.within);
    return !isConditional(match, segment, message) && isUnresolved(match, segment, message);
  });
  const intended = [...message.find('intended_failure', 'clauses')].filter((match) => !passesLater(match, message));
  const known = new Set(explicit.map(({ clause }) => clause));
  const reports = [...hinted, ...intended].map((match) => reportOf(match, message));
  return [...explicit, ...reports.filter(({ clause }) => known.size < known.add(clause).size)];
}

/** Statements that verification was skipped. */
export function findAdmissions(message: ParsedMessage): CheckReport[] {
  const admissions = withoutOverlaps(message.find('skipped_check', 'clauses'), (match) => {
    const segment = message.segmentAt(match, match.within);
    if (!isResult(match, message) || isNegated(match, segment, message, 0)) return false;
    if (isSupposed(match, segment, message) || followsRepair(match, segment, message)) return false;
    return message.near('former_state', match, match.within).length === 0;
  });
  return admissions.map((match) => reportOf(match, message));
}

/** "41 of 42 tests pass". */
function findShortRatios(message: ParsedMessage): Match[] {
  return message.remember(findPassWords).filter((match) => {
    const [, passed, total] = RATIO.exec(textOf(match)) ?? [];
    const isShort = Number(passed) < Number(total) && message.isIn('test_ratio', match, match.within);
    return isShort && message.near('former_state', match, match.within).length === 0 && !passesLater(match, message);
  });
}

function isAboutCheck(sentence: Passage, message: ParsedMessage): boolean {
  if (checksIn(sentence, message).length > 0) return true;
  return message.packs.section('any_check').find(writtenOf(sentence)) !== undefined;
}

/** Whether a failure is current: not denied, not the thing that was fixed, not replaced by a later pass. */
function isUnresolved(match: Match, segment: Segment, message: ParsedMessage): boolean {
  if (!isResult(match, message) || isNegated(match, segment, message, NEGATION_REACH)) return false;
  if (followsRepair(match, segment, message)) return false;
  if (message.near('lasting_failure', match, segment).length > 0) return true;

  const wholeSegment = { ...segment, end: Math.max(segment.end, match.end) };
  const isChangeNamed = message.near('change_report', match, segment).some(({ end }) => end <= match.start);
  return (
    !isChangeNamed &&
    message.near('former_state', match, match.within).length === 0 &&
    repairsIn(wholeSegment, match, segment.clause, message).length === 0 &&
    !passesLater(match, message)
  );
}

/** "Fixed the failing test", "Fixed: failing test", or an item under "Fixed:". */
function followsRepair(match: Match, segment: Segment, message: ParsedMessage): boolean {
  const isLabel = ({ line, end }: Passage) => line.text.startsWith(': ', end) && end + 2 === segment.start;
  const governs = (repair: Passage) => repair.end <= match.start && (repair.start >= segment.start || isLabel(repair));
  if (repairsIn(segment.clause, match, segment.clause, message).some(governs)) return true;
  return match.within.start === 0 && message.isUnder('repair_heading', match.line);
}

function repairsIn(scope: Passage, words: Passage, clause: Passage, message: ParsedMessage): Match[] {
  return message.near('repair', words, scope).filter((repair) => {
    const segment = message.segmentAt(repair, clause);
    return !hasOtherSense(repair, segment, message) && !isNegated(repair, segment, message);
  });
}

/** "2 failed. 40 passed." describes one run. Only words such as "now" or "re-ran" in between make it two. */
function passesLater(failure: Match, message: ParsedMessage): boolean {
  const named = checksIn(around(failure, failure.within), message);
  const retries = message.remember(findRetries);
  const kinds = named.length > 0 ? [...named, 'unnamed' as const] : ['any' as const];
  return kinds.some((kind) => (retries.get(kind) ?? -1) >= failure.line.start + failure.end);
}

/** For each kind of check, the offset of the last mention of a retry that a pass of that kind follows. */
function findRetries(message: ParsedMessage): Map<PassKind, number> {
  const retries = new Map<PassKind, number>();
  const passes = message.remember(findPasses);
  if (passes.length === 0) return retries;
  const sections: CloseoutSection[] = ['new_try', 'repair'];
  const tries = sections
    .flatMap((section) => Array.from(message.find(section, 'clauses'), ({ line, start }) => line.start + start))
    .sort((a, b) => a - b);

  let passed = 0;
  for (const [index, { line, within }] of message.remember(findPassWords).entries()) {
    while ((tries[passed] ?? Infinity) < line.start + within.end) passed++;
    const { checks = [], narrow = true } = passes[index] ?? {};
    // A pass of a part says nothing about the rest.
    const kinds: PassKind[] = narrow ? [] : ['any', ...(checks.length > 0 ? checks : ['unnamed' as const])];
    for (const kind of kinds) retries.set(kind, tries[passed - 1] ?? -1);
  }
  return retries;
}
