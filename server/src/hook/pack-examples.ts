// Runs the examples in packs: whether an entry takes effect on a message, the way that its rule applies it.
import type { CloseoutSection, ConductSection, ExemptionSection, Packs } from '../packs/index.ts';
import { findPartialStatus } from './claims/partial-status.ts';
import { findAdmissions, findDisclosures, findFailures } from './claims/failures.ts';
import { findPasses, findTestCounts } from './claims/passes.ts';
import { findStatements } from './claims/statements.ts';
import { assertedClaims } from './claims/success.ts';
import { findViolation, hasExemption } from './conduct/conduct-rule.ts';
import { first, scan } from './message/match.ts';
import { betweenPauses, ParsedMessage } from './message/parsed-message.ts';
import { writtenOf } from './message/passage.ts';
import { CONDUCT_RULES } from './rules/index.ts';
import { findImplementationWork } from './rules/task-ownership.ts';

type Finder = (message: ParsedMessage, section: CloseoutSection) => unknown;

const stated: Finder = (message, section) => findStatements(section, message)[0];
const inSegments: Finder = (message, section) => first(message.find(section, 'segments'));
const inSentences: Finder = (message, section) => first(message.find(section, 'sentences'));
const inClauses: Finder = (message, section) => first(message.find(section, 'clauses'));
const inClausesWithCode: Finder = (message, section) =>
  first(scan(message.packs.section(section), message.passages('clauses'), writtenOf));
const inOutput: Finder = (message, section) =>
  message.blocks.prose.find(({ source }) => message.packs.section(section).find(source));

const FINDERS: Partial<Record<CloseoutSection, Finder>> = {
  positive_closeout: (message) => first(assertedClaims('success', message)),
  predicted_success: (message) => first(assertedClaims('prediction', message)),
  new_behaviour: (message) => first(assertedClaims('behaviour', message)),
  change_report: (message) => first(assertedClaims('change', message)),
  passed_check: (message) => findPasses(message)[0],
  failed_check: (message, section) => inClauses(message, section) && findFailures(message)[0],
  trouble_word: (message, section) => inClauses(message, section) && findDisclosures(message)[0],
  skipped_check: (message) => findAdmissions(message)[0],
  test_count: (message) => findTestCounts(message)[0],
  outright_claim: stated,
  browser_trial: stated,
  live_trial: stated,
  commit_report: stated,
  push_report: stated,
  merge_report: stated,
  pull_request_report: stated,
  deploy_report: stated,
  file_change: stated,
  new_test_report: stated,
  preexisting_claim: stated,
  own_action: inSegments,
  not_now: inSentences,
  choice_heading: inSentences,
  explanation: inSentences,
  ticked_check: inSentences,
  test_change: inSentences,
  stopped_run: inSentences,
  error_exit: inSentences,
  edit_trouble: inSentences,
  check_request: inSentences,
  partial_status: findPartialStatus,
  implementation_task: findImplementationWork,
  question_opener: (message, section) =>
    first(message.scan(section, message.passages('sentences').flatMap(betweenPauses))),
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
  whole_done: inSentences,
  owned_paths: inSentences,
  forbidden_paths: inSentences,
  stop_condition: inSentences,
};

export function closeoutSectionFires(section: CloseoutSection, text: string, packs: Packs): boolean {
  return (FINDERS[section] ?? inClauses)(new ParsedMessage(text, packs), section) !== undefined;
}

export function conductSectionFires(section: ConductSection, text: string, packs: Packs): boolean {
  const message = new ParsedMessage(text, packs);
  const violations = CONDUCT_RULES.flatMap((rule) => rule.violations);
  const triggered = violations.find(({ trigger }) => trigger === section);
  if (triggered) return findViolation(triggered, message, () => undefined) !== undefined;

  const within = violations.flatMap((each) => each.exemptions).findLast((each) => each.section === section)?.within;
  return hasExemption(message, section as ExemptionSection, within === 'sentence' ? undefined : within);
}

/** Whether the hook takes a text to be in the language of a pack, which has entries in this section. */
export function isReadWithPack(text: string, file: string, section: string, packs: Packs): boolean {
  return new ParsedMessage(text, packs).packs.section(section).entries.some((entry) => entry.file === file);
}
