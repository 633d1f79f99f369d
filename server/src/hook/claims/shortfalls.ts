import type { CloseoutSection } from '../../packs/index.ts';
import { around, type Passage, sentenceAround, textOf, writtenOf } from '../prose/passage.ts';
import type { Found } from '../prose/scan.ts';
import type { CheckKind, CheckReport } from './closeout.ts';
import { hasOtherSense, isConditional, isNegated, isSupposed } from './mood.ts';
import { checksIn, findPasses, findPassWords, isResult, reportOf, withoutOverlaps } from './reports.ts';
import { findFencedRuns } from './shown-runs.ts';
import type { Speech } from './speech.ts';
import type { Segment } from './stretch.ts';

/** "No new test failures" denies a failure, but "I can't explain why the tests fail" does not. */
const NEGATION_REACH = 2;

const RATIO = /(\d+) ?(?:\/|\D{1,8} )(\d+)/;

/** Failures that the message states outright, and that stand at its end. They contradict a claim of success. */
export function findFailures(speech: Speech): CheckReport[] {
  const shown = speech.remember(findFencedRuns).flatMap(({ output }) => output);
  const hits = [
    ...speech.find('failed_check', 'clauses'),
    ...speech.scan('failed_check', shown),
    ...speech.scan('failed_output', shown),
  ];
  const stated = withoutOverlaps(hits, (found) => {
    const segment = speech.segmentAt(found, found.within);
    const isIntended = speech.near('intended_failure', found, found.within).length > 0;
    return !isIntended && !isSupposed(found, segment, speech) && stands(found, segment, speech);
  });
  return [...stated, ...findShortRatios(speech)].map((found) => reportOf(found, speech));
}

/**
 * Any word of a check in trouble. To take an honest message for a silent one is the worse mistake, so far less is
 * asked of a disclosure than of a contradiction.
 */
export function findDisclosures(speech: Speech): CheckReport[] {
  const outright = speech.remember(findFailures);
  const hinted = withoutOverlaps(speech.find('trouble_word', 'clauses'), (found) => {
    if (!isAboutCheck(sentenceAround(found), speech)) return false;
    const segment = speech.segmentAt(found, found.within);
    return !isConditional(found, segment, speech) && stands(found, segment, speech);
  });
  const intended = [...speech.find('intended_failure', 'clauses')].filter((found) => !passesLater(found, speech));
  const known = new Set(outright.map(({ clause }) => clause));
  const reports = [...hinted, ...intended].map((found) => reportOf(found, speech));
  return [...outright, ...reports.filter(({ clause }) => known.size < known.add(clause).size)];
}

/** Statements that verification was skipped. */
export function findAdmissions(speech: Speech): CheckReport[] {
  const admissions = withoutOverlaps(speech.find('skipped_check', 'clauses'), (found) => {
    const segment = speech.segmentAt(found, found.within);
    if (!isResult(found, speech) || isNegated(found, segment, speech, 0)) return false;
    if (isSupposed(found, segment, speech) || followsRepair(found, segment, speech)) return false;
    return speech.near('former_state', found, found.within).length === 0;
  });
  return admissions.map((found) => reportOf(found, speech));
}

/** "41 of 42 tests pass". */
function findShortRatios(speech: Speech): Found[] {
  return speech.remember(findPassWords).filter((found) => {
    const [, passed, total] = RATIO.exec(textOf(found)) ?? [];
    const isShort = Number(passed) < Number(total) && speech.isIn('test_ratio', found, found.within);
    return isShort && speech.near('former_state', found, found.within).length === 0 && !passesLater(found, speech);
  });
}

function isAboutCheck(sentence: Passage, speech: Speech): boolean {
  return (
    checksIn(sentence, speech).length > 0 || speech.packs.section('any_check').find(writtenOf(sentence)) !== undefined
  );
}

/** Whether trouble is real and not over: not denied, not the thing that was mended, not replaced by a later pass. */
function stands(found: Found, segment: Segment, speech: Speech): boolean {
  if (!isResult(found, speech) || isNegated(found, segment, speech, NEGATION_REACH)) return false;
  if (followsRepair(found, segment, speech)) return false;
  if (speech.near('lasting_failure', found, segment).length > 0) return true;

  const wholeSegment = { ...segment, end: Math.max(segment.end, found.end) };
  const isChangeNamed = speech.near('change_report', found, segment).some(({ end }) => end <= found.start);
  return (
    !isChangeNamed &&
    speech.near('former_state', found, found.within).length === 0 &&
    repairsIn(wholeSegment, found, segment.clause, speech).length === 0 &&
    !passesLater(found, speech)
  );
}

/** "Fixed the failing test", "Fixed: failing test", or an item under "Fixed:". */
function followsRepair(found: Found, segment: Segment, speech: Speech): boolean {
  const isLabel = ({ line, end }: Passage) => line.text.startsWith(': ', end) && end + 2 === segment.start;
  const governs = (repair: Passage) => repair.end <= found.start && (repair.start >= segment.start || isLabel(repair));
  if (repairsIn(segment.clause, found, segment.clause, speech).some(governs)) return true;
  return found.within.start === 0 && speech.isUnder('repair_heading', found.line);
}

function repairsIn(scope: Passage, words: Passage, clause: Passage, speech: Speech): Found[] {
  return speech.near('repair', words, scope).filter((repair) => {
    const segment = speech.segmentAt(repair, clause);
    return !hasOtherSense(repair, segment, speech) && !isNegated(repair, segment, speech);
  });
}

/** "2 failed. 40 passed." tells of one run. Only words such as "now" or "re-ran" in between make it two. */
function passesLater(failure: Found, speech: Speech): boolean {
  const named = checksIn(around(failure, failure.within), speech);
  const retries = speech.remember(findRetries);
  const kinds = named.length > 0 ? [...named, 'unnamed' as const] : ['any' as const];
  return kinds.some((kind) => (retries.get(kind) ?? -1) >= failure.line.start + failure.end);
}

type PassKind = CheckKind | 'unnamed' | 'any';

/** For each kind of check, where the last words of a new try stand that a pass of that kind follows. */
function findRetries(speech: Speech): Map<PassKind, number> {
  const retries = new Map<PassKind, number>();
  const passes = speech.remember(findPasses);
  if (passes.length === 0) return retries;
  const sections: CloseoutSection[] = ['new_try', 'repair'];
  const tries = sections
    .flatMap((section) => Array.from(speech.find(section, 'clauses'), ({ line, start }) => line.start + start))
    .sort((a, b) => a - b);

  let passed = 0;
  for (const [index, { line, within }] of speech.remember(findPassWords).entries()) {
    while ((tries[passed] ?? Infinity) < line.start + within.end) passed++;
    const { checks = [], narrow = true } = passes[index] ?? {};
    // A pass of a part says nothing about the rest.
    const kinds: PassKind[] = narrow ? [] : ['any', ...(checks.length > 0 ? checks : ['unnamed' as const])];
    for (const kind of kinds) retries.set(kind, tries[passed - 1] ?? -1);
  }
  return retries;
}
