import type { CloseoutSection } from '../../packs/index.ts';
import { around, overlap, type Passage, sentenceAround, textOf, wordsBetween, writtenOf } from '../prose/passage.ts';
import { phraseOf } from '../prose/phrase.ts';
import type { Found } from '../prose/scan.ts';
import type { CheckKind, CheckReport, TestCount } from './closeout.ts';
import { isNegated, isPartOfName, isSupposed } from './mood.ts';
import type { Speech } from './speech.ts';

const CHECK_SECTIONS: Readonly<Record<CheckKind, CloseoutSection>> = {
  test: 'test_check',
  build: 'build_check',
  typecheck: 'type_check',
  lint: 'lint_check',
};

const WORDS_BESIDE_REPORT = 3;

/** Statements that a check passed. */
export function findPasses(speech: Speech): CheckReport[] {
  return speech.remember(findPassWords).map((found) => {
    const named = checksIn(found, speech);
    // "Added tests, and lint is clean" vouches for the lint alone.
    return reportOf(found, speech, named.length > 0 ? named : undefined);
  });
}

export function findPassWords(speech: Speech): Found[] {
  return withoutOverlaps(speech.find('passed_check', 'clauses'), (found) => isStated(found, speech));
}

/** Totals only: "the 3 new tests pass" counts a part of a run, and "40 passed before" an earlier one. */
export function findTestCounts(speech: Speech): TestCount[] {
  const isTotal = (found: Found) =>
    !/[\w.#+-]/.test(found.line.text.charAt(found.start - 1)) &&
    (['narrow_check', 'former_state'] as const).every((each) => speech.near(each, found, found.within).length === 0);
  const totals = withoutOverlaps(
    speech.find('test_count', 'clauses'),
    (found) => isTotal(found) && isStated(found, speech),
  );
  return totals.map((found) => {
    const digits = /\d+(?:[,.]\d{3})*/.exec(textOf(found))?.[0].replace(/\D/g, '');
    return { ...phraseOf(found), passed: Number(digits) };
  });
}

/** Whether words of a clause give something that happened, and not a hope, a denial or how the code behaves. */
export function isStated(words: Found, speech: Speech): boolean {
  const segment = speech.segmentAt(words, words.within);
  return isResult(words, speech) && !isNegated(words, segment, speech) && !isSupposed(words, segment, speech);
}

export function isResult(words: Found, speech: Speech): boolean {
  return !isPartOfName(words) && !speech.isIn('not_a_result', words, words.within);
}

export function reportOf(found: Found, speech: Speech, checks?: readonly CheckKind[]): CheckReport {
  const clause = around(found, found.within);
  const narrow = speech.packs.section('narrow_check').find(writtenOf(clause)) !== undefined;
  const { line, start, end } = sentenceAround(found);
  const standsAlone =
    wordsBetween(line, start, found.start) + wordsBetween(line, found.end, end) <= WORDS_BESIDE_REPORT;
  return { ...phraseOf(found), checks: checks ?? checksIn(clause, speech), narrow, standsAlone };
}

export function checksIn(passage: Passage, speech: Speech): CheckKind[] {
  const kinds = Object.keys(CHECK_SECTIONS) as CheckKind[];
  return kinds.filter((kind) => speech.packs.section(CHECK_SECTIONS[kind]).find(writtenOf(passage)));
}

/** The hits that pass the test. Several entries often match one statement, and then the first stands for it. */
export function withoutOverlaps(hits: Iterable<Found>, test: (found: Found) => boolean): Found[] {
  const kept: Found[] = [];
  for (const found of hits) {
    const previous = kept.at(-1);
    if ((previous?.within !== found.within || !overlap(previous, found)) && test(found)) kept.push(found);
  }
  return kept;
}
