import type { CloseoutSection } from '../../packs/sections/closeout.ts';
import { around, overlap, type Passage, textOf, writtenOf } from '../prose/passage.ts';
import { phraseOf } from '../prose/phrase.ts';
import type { Found } from '../prose/scan.ts';
import type { CheckKind, CheckReport, TestCount } from './closeout.ts';
import { findFencedRuns } from './commands.ts';
import { hasOtherSense, isNegated, isSupposed } from './mood.ts';
import type { Segment, Speech } from './speech.ts';

const CHECK_SECTIONS: Readonly<Record<CheckKind, CloseoutSection>> = {
  test: 'test_check',
  build: 'build_check',
  typecheck: 'type_check',
  lint: 'lint_check',
};

/** "No new test failures" denies a failure, but "I can't explain why the tests fail" does not. */
const FAILURE_NEGATION_REACH = 2;

/** Statements that a check passed. */
export function findPasses(speech: Speech): CheckReport[] {
  return oneToAClause(asserted('passed_check', speech)).map((found) => {
    const named = checksIn(found, speech);
    // "Added tests, and lint is clean" vouches for the lint alone.
    return { ...reportOf(found, speech), ...(named.length > 0 && { checks: named }) };
  });
}

/** Failures that stand at the end of the message: not the ones that it fixed, or that a later pass replaces. */
export function findFailures(speech: Speech): CheckReport[] {
  const shown = speech.remember(findFencedRuns).flatMap(({ output }) => output);
  const standing: CheckReport[] = [];
  for (const found of speech.scan('failed_check', [...speech.clauses, ...shown])) {
    const segment = speech.segmentAt(found, found.within);
    if (isNegated(found, segment, speech, FAILURE_NEGATION_REACH) || isSupposed(found, segment, speech)) continue;
    const report = reportOf(found, speech);
    const isLasting = speech.near('lasting_failure', found, segment).length > 0;
    const isOver = isLasting
      ? followsRepair(found, segment, speech)
      : isPast(found, segment, speech) || passesLater(found, report, speech);
    if (!isOver) standing.push(report);
  }
  return standing;
}

/** Statements that verification was skipped. */
export function findAdmissions(speech: Speech): CheckReport[] {
  const admissions = [...speech.scan('skipped_check', speech.clauses)].filter((found) => {
    const segment = speech.segmentAt(found, found.within);
    if (isNegated(found, segment, speech, 0) || isSupposed(found, segment, speech)) return false;
    return !followsRepair(found, segment, speech) && speech.near('former_state', found, found.within).length === 0;
  });
  return oneToAClause(admissions).map((found) => reportOf(found, speech));
}

/** Totals only: "the 3 new tests pass" counts a part of a run, and "40 passed before" an earlier one. */
export function findTestCounts(speech: Speech): TestCount[] {
  const isTotal = (found: Found) =>
    (['narrow_check', 'former_state'] as const).every(
      (section) => speech.near(section, found, found.within).length === 0,
    ) && !/[\w.#+-]/.test(found.line.text.charAt(found.start - 1));
  return oneToAClause(asserted('test_count', speech).filter(isTotal)).map((found) => {
    const digits = /\d+(?:[,.]\d{3})*/.exec(textOf(found))?.[0].replace(/\D/g, '');
    return { ...phraseOf(found), passed: Number(digits) };
  });
}

function asserted(section: CloseoutSection, speech: Speech): Found[] {
  return [...speech.scan(section, speech.clauses)].filter((found) => {
    const segment = speech.segmentAt(found, found.within);
    return !isNegated(found, segment, speech) && !isSupposed(found, segment, speech);
  });
}

function oneToAClause(hits: readonly Found[]): Found[] {
  return hits.filter((found, index) => {
    const previous = hits[index - 1];
    return previous?.within !== found.within || !overlap(previous, found);
  });
}

function reportOf(found: Found, speech: Speech): CheckReport {
  const clause = around(found, found.within);
  const narrow = speech.packs.section('narrow_check').find(writtenOf(clause)) !== undefined;
  return { ...phraseOf(found), checks: checksIn(clause, speech), narrow };
}

function checksIn(passage: Passage, speech: Speech): CheckKind[] {
  const kinds = Object.keys(CHECK_SECTIONS) as CheckKind[];
  return kinds.filter((kind) => speech.packs.section(CHECK_SECTIONS[kind]).find(writtenOf(passage)));
}

function isPast(found: Found, segment: Segment, speech: Speech): boolean {
  const wholeSegment = { ...segment, end: Math.max(segment.end, found.end) };
  return (
    speech.near('former_state', found, found.within).length > 0 ||
    repairsIn(wholeSegment, found, speech).length > 0 ||
    followsRepair(found, segment, speech)
  );
}

/** "Fixed the failing test", "Fixed: failing test", or an item under "Fixed:". */
function followsRepair(found: Found, segment: Segment, speech: Speech): boolean {
  const isLabel = ({ line, end }: Passage) =>
    line.text.slice(end, end + 3).startsWith(': ') && end + 2 === segment.start;
  const repairs = repairsIn({ ...segment.clause, clause: segment.clause }, found, speech);
  if (repairs.some((repair) => repair.end <= found.start && (repair.start >= segment.start || isLabel(repair)))) {
    return true;
  }
  return found.within.start === 0 && speech.isUnder('repair', found.line);
}

function repairsIn(scope: Segment, words: Passage, speech: Speech): Found[] {
  return speech.near('repair', words, scope).filter((repair) => {
    const segment = speech.segmentAt(repair, scope.clause);
    return !hasOtherSense(repair, segment, speech) && !isNegated(repair, segment, speech);
  });
}

function passesLater(found: Found, failure: CheckReport, speech: Speech): boolean {
  const clauseEnd = phraseOf({ ...found, start: found.within.end, end: found.within.end }).start;
  const lastPasses = speech.remember(findLastPasses);
  const kinds = failure.checks.length > 0 ? failure.checks : [undefined];
  return kinds.some((kind) => (lastPasses.get(kind) ?? -1) >= clauseEnd);
}

/** Where the last pass of each kind of check begins. A pass of a part says nothing about the rest. */
function findLastPasses(speech: Speech): Map<CheckKind | undefined, number> {
  const last = new Map<CheckKind | undefined, number>();
  for (const { checks, narrow, start } of speech.remember(findPasses)) {
    if (!narrow) for (const kind of [...checks, undefined]) last.set(kind, start);
  }
  return last;
}
