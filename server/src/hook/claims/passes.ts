// Finds statements that a check passed, and which checks a statement is about.
import type { CloseoutSection } from '../../packs/index.ts';
import type { CheckKind } from '../../tools/index.ts';
import { excerptOf, type Match, type MessageExcerpt } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';
import { around, overlap, type Passage, sentenceAround, textOf, wordsBetween, writtenOf } from '../message/passage.ts';
import { isNegated, isPartOfName, isSupposed } from './qualifiers.ts';

export interface CheckReport extends MessageExcerpt {
  /** The kinds of check that the clause names. Empty when it mentions checks in general, or names none. */
  readonly checks: readonly CheckKind[];
  /** It concerns a part only: "the e2e tests", "on Windows", "in a browser". */
  readonly narrow: boolean;
  /** Its sentence says little else. "The tests pass because the clock is mocked" may only explain. */
  readonly standsAlone: boolean;
}

export interface TestCount extends MessageExcerpt {
  readonly passed: number;
}

export const CHECK_SECTIONS: Readonly<Record<CheckKind, CloseoutSection>> = {
  test: 'test_check',
  build: 'build_check',
  typecheck: 'type_check',
  lint: 'lint_check',
};

const WORDS_BESIDE_REPORT = 3;

/** Statements that a check passed. */
export function findPasses(message: ParsedMessage): CheckReport[] {
  return message.remember(findPassWords).map((match) => {
    const named = checksIn(match, message);
    // "Added tests, and lint is clean" reports a pass of the lint only.
    return reportOf(match, message, named.length > 0 ? named : undefined);
  });
}

export function findPassWords(message: ParsedMessage): Match[] {
  return withoutOverlaps(message.find('passed_check', 'clauses'), (match) => isStated(match, message));
}

/** Totals only: "the 3 new tests pass" counts a part of a run, and "40 passed before" an earlier one. */
export function findTestCounts(message: ParsedMessage): TestCount[] {
  const isTotal = (match: Match) =>
    !/[\w.#+-]/.test(match.line.text.charAt(match.start - 1)) &&
    (['narrow_check', 'former_state'] as const).every((each) => message.near(each, match, match.within).length === 0);
  const totals = withoutOverlaps(
    message.find('test_count', 'clauses'),
    (match) => isTotal(match) && isStated(match, message),
  );
  return totals.map((match) => {
    const digits = /\d+(?:[,.]\d{3})*/.exec(textOf(match))?.[0].replace(/\D/g, '');
    return { ...excerptOf(match), passed: Number(digits) };
  });
}

/** Whether words of a clause report something that happened, and not a hope, a denial or how the code behaves. */
export function isStated(words: Match, message: ParsedMessage): boolean {
  const segment = message.segmentAt(words, words.within);
  return isResult(words, message) && !isNegated(words, segment, message) && !isSupposed(words, segment, message);
}

export function isResult(words: Match, message: ParsedMessage): boolean {
  return !isPartOfName(words) && !message.isIn('not_a_result', words, words.within);
}

export function reportOf(match: Match, message: ParsedMessage, checks?: readonly CheckKind[]): CheckReport {
  const clause = around(match, match.within);
  const narrow = message.packs.section('narrow_check').find(writtenOf(clause)) !== undefined;
  const { line, start, end } = sentenceAround(match);
  const standsAlone =
    wordsBetween(line, start, match.start) + wordsBetween(line, match.end, end) <= WORDS_BESIDE_REPORT;
  return { ...excerptOf(match), checks: checks ?? checksIn(clause, message), narrow, standsAlone };
}

export function checksIn(passage: Passage, message: ParsedMessage): CheckKind[] {
  const kinds = Object.keys(CHECK_SECTIONS) as CheckKind[];
  return kinds.filter((kind) => message.packs.section(CHECK_SECTIONS[kind]).find(writtenOf(passage)));
}

/** The matches that pass the test. Where several entries match one statement, the first is kept. */
export function withoutOverlaps<Found extends Match>(
  matches: Iterable<Found>,
  test: (match: Found) => boolean,
): Found[] {
  const kept: Found[] = [];
  for (const match of matches) {
    const previous = kept.at(-1);
    if ((previous?.within !== match.within || !overlap(previous, match)) && test(match)) kept.push(match);
  }
  return kept;
}
