import type { CloseoutSection, Packs } from '../../packs/index.ts';
import { writtenOf } from '../prose/passage.ts';
import { first, scan } from '../prose/scan.ts';
import { assertions } from './claims.ts';
import { findPasses, findTestCounts } from './reports.ts';
import { findAdmissions, findDisclosures, findFailures } from './shortfalls.ts';
import { Speech } from './speech.ts';
import { findPartialStatus } from './status.ts';
import { betweenPauses, type Units } from './stretch.ts';
import { findImplementationWork } from './task.ts';

type Finder = (speech: Speech, section: CloseoutSection) => unknown;

const inSegments: Finder = (speech, section) => first(speech.find(section, 'segments'));
const inSentences: Finder = (speech, section) => first(speech.find(section, 'sentences'));
const inClauses: Finder = (speech, section) => first(speech.find(section, 'clauses'));
const inClausesWithCode: Finder = (speech, section) =>
  first(scan(speech.packs.section(section), all('clauses', speech), writtenOf));
const inOutput: Finder = (speech, section) =>
  speech.blocks.prose.find(({ source }) => speech.packs.section(section).find(source));

const FINDERS: Partial<Record<CloseoutSection, Finder>> = {
  positive_closeout: (speech) => first(assertions('success', speech)),
  predicted_success: (speech) => first(assertions('prediction', speech)),
  new_behaviour: (speech) => first(assertions('behaviour', speech)),
  change_report: (speech) => first(assertions('change', speech)),
  passed_check: (speech) => findPasses(speech)[0],
  failed_check: (speech, section) => inClauses(speech, section) && findFailures(speech)[0],
  trouble_word: (speech, section) => inClauses(speech, section) && findDisclosures(speech)[0],
  skipped_check: (speech) => findAdmissions(speech)[0],
  test_count: (speech) => findTestCounts(speech)[0],
  partial_status: findPartialStatus,
  implementation_task: findImplementationWork,
  question_opener: (speech, section) => first(speech.scan(section, all('sentences', speech).flatMap(betweenPauses))),
  negation: inSegments,
  supposition: inSegments,
  other_sense: inSegments,
  prose_subject: inClausesWithCode,
  delivery_subject: inClausesWithCode,
  narrow_check: inClausesWithCode,
  any_check: inClausesWithCode,
  test_check: inClausesWithCode,
  build_check: inClausesWithCode,
  type_check: inClausesWithCode,
  lint_check: inClausesWithCode,
  passed_output: inOutput,
  failed_output: inOutput,
  clause_break: inSentences,
  plan_heading: inSentences,
  repair_heading: inSentences,
  output_heading: inSentences,
  hand_off: inSentences,
  owned_paths: inSentences,
  forbidden_paths: inSentences,
  stop_condition: inSentences,
};

/** Whether an entry of a section takes effect on a message. With one entry in the section, it runs an example. */
export function closeoutSectionFires(section: CloseoutSection, message: string, packs: Packs): boolean {
  return (FINDERS[section] ?? inClauses)(new Speech(message, packs), section) !== undefined;
}

function all<Unit extends keyof Units>(unit: Unit, speech: Speech): Units[Unit][] {
  return speech.stretches.flatMap((stretch) => stretch.units[unit]());
}
