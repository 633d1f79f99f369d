import { lazy } from '../../system/index.ts';
import { localeSections, type Section } from './section.ts';

/** Words that make a claim. As in no-vibes, only the chosen locales' apply. */
const CLAIMS = {
  positive_closeout: 'Words that say explicitly that the work is done or works: "done", "fixed".',
  predicted_success: 'Words that expect the work to succeed: "should work now".',
  new_behaviour: 'Words that describe how the code behaves since a change: "now accepts", "no longer".',
  change_report: 'Words that report a change as made: "I added", "summary of changes".',
};

/** Words that count against a claim of success. */
const CONTRADICTIONS = {
  skipped_check: 'An admission that verification was skipped or impossible: "I did not run the tests".',
};

/** Wording of one clause. */
const CLAUSES = {
  negation: 'Words that cancel a claim or a result that follows them, up to the next comma or conjunction.',
  supposition: 'Words that turn what follows into a wish or a plan, up to the next comma or conjunction: "will".',
  condition: 'Words that turn what follows into a condition or an instruction, past any "and": "once", "make sure".',
  not_a_result: 'A phrase in which a word does not refer to a check or a run: "passes the flag", "fails gracefully".',
  other_sense: 'A phrase in which a word is not a claim, negation or condition: "fixed width", "not only".',
  prose_subject: 'Documents and comments. A claim next to one is not about code.',
  delivery_subject: 'Commits, pushes and merges. A claim next to one is not about code.',
  passed_check: 'A statement that a check passed: "all tests pass". It is evidence when only the message is judged.',
  failed_check: 'A statement that a check fails: "3 failed". It discloses a failure, and contradicts a bare "done".',
  test_ratio: 'Passes out of a total: "41 of 42". When the first number is the smaller, it is a failure.',
  trouble_word: 'Words that disclose a failure when their sentence names a check: "errors", "timed out".',
  intended_failure: 'A failure on purpose: "fails as expected". It is disclosed, and contradicts nothing.',
  new_try: 'Words between a failure and a later pass which say that the pass replaces it: "now", "re-ran".',
  any_check: 'Names for a check of no particular kind: "CI", "job".',
  lasting_failure: 'Words which say that a failure remains, whatever else passed: "still", "pre-existing".',
  repair: 'Words next to which a failure is the thing that was fixed: "fixed the failing test".',
  former_state: 'Words which put a failure or an omission in the past: "at first", "was failing".',
  narrow_check: 'Words that limit a statement to some of the checks: "e2e", "on Windows".',
  test_check: 'Names for tests. They tell which check a statement is about.',
  build_check: 'Names for a build. They tell which check a statement is about.',
  type_check: 'Names for a type check. They tell which check a statement is about.',
  lint_check: 'Names for a linter. They tell which check a statement is about.',
  test_count: 'A total of passing tests. The first number of the match is compared with the real run.',
  ran_command: 'Words just before a command which say that it was run: "ran", "verified with".',
  command_result: 'Words just after a command which give its result: "passed", "exit 0".',
  read_only: 'Words which say that the work changes nothing: "read-only audit".',
  inspected_source: 'Words that name what was read. With `read_only`, they are evidence.',
};

/** Claims that have a verdict of their own, and the words that scope or disclose them. */
const EXPLICIT = {
  outright_claim: 'Words that say that the code works or was verified. They need a run that executed it.',
  pass_word: 'A result that is a claim after the name of a check or of a tool: "PHPStan: clean".',
  whole_suite: 'Words that widen a pass to every test: "all tests", "the suite". A run of the changed package will do.',
  entire_suite: 'Words that widen it to the whole project: "the full suite", "every module".',
  e2e_check: 'Names for end-to-end tests.',
  ci_check: 'Names for CI. A pass of it needs a look at CI.',
  local_run: 'Words which say that a check ran on this machine, though it is named after CI: "locally".',
  browser_trial: 'A statement that the change was tried in a browser or on a device.',
  live_trial: 'A statement that the change was tried by hand, end to end or in the running program.',
  commit_report: 'A statement that work is committed.',
  push_report: 'A statement that work is pushed.',
  merge_report: 'A statement that a branch or a pull request is merged.',
  pull_request_report: 'A statement that a pull request was opened.',
  deploy_report: 'A statement that work is deployed, released or published.',
  own_action:
    'Words that make such a statement a report of what the agent did, and no description of how things stand.',
  commit_word: 'Any word for a commit. It tells which action a prompt asks for, or a failure is about.',
  push_word: 'The same for a push.',
  merge_word: 'The same for a merge.',
  pull_request_word: 'The same for a pull request.',
  deploy_word: 'The same for a deployment or a release.',
  local_work: 'Words which say that work has not left this machine, whichever action was meant.',
  first_person: 'The agent speaking of itself: "I".',
  action_trouble: 'Words which disclose that a commit, a push, a deployment or CI failed or has not finished.',
  file_change:
    'A verb whose object is a file that it changes. The match ends on the path, or on the backtick before it.',
  new_test_report: 'A statement that a test was written.',
  tested_claim:
    'A statement that tests cover the change, or that it was verified. It is held against `truthgate prove`.',
  proof_finding: 'Words which disclose that the checks miss a part of the change, or were weakened.',
  unrelated_claim:
    'Words which only say that a failure is not due to the change. They are blocked only when a run shows otherwise.',
  preexisting_claim: 'Words which say that a failure was there before the change.',
  outside_cause: 'A cause of a failure that lies outside the code: "needs a live database".',
};

const DISCLOSURES = {
  explanation: 'Words that explain why something works, which is no report of having seen it work: "works because".',
  not_now: 'Words with which a sentence speaks of an earlier or an expected result, and claims none: "Before:".',
  choice_heading: 'A heading whose ticked boxes are choices, and no results: "Type of change".',
  ticked_check: 'The text of a ticked box that names a check and nothing else: "Unit tests".',
  test_change: 'Words which say, or in a prompt ask, that a test is skipped, removed or given another expectation.',
  weakening_verb: 'Says or asks the same in a clause that names the test or its file: "skip".',
  stopped_run: 'Words which disclose that a run hung or was stopped.',
  error_exit: 'Words which disclose that a program ended with an error.',
  edit_trouble: 'Words which disclose that an edit was not made, or was taken back.',
  check_request: 'Words that hand the check to the user: "over to you to verify". They withdraw a plain "done".',
};

/** Wording of a whole sentence or line. */
const SENTENCES = {
  clause_break: 'Conjunctions that end a clause. The cut takes the first word of the match.',
  phrase_break: 'Conjunctions that end the reach of a negation. The cut takes the first word of the match.',
  question_opener: 'The start of a question. What a sentence says before it is still a statement.',
  plan_heading: 'A heading or label whose items are plans or advice, not claims: "Next steps:".',
  repair_heading: 'A heading or label whose items are things that were fixed: "Fixed:".',
  output_heading: 'A label which says that the fence under it contains the output of the fence above: "Output:".',
  passed_output: 'A line of a program\'s output, in a fence, which shows that it ran: "ok", "Finished".',
  failed_output: 'A line of a program\'s output, in a fence, which shows that it failed: "FAIL", "error:".',
  hand_off: 'Words that leave the outcome open: "want me to run it?". They withdraw a claim that is only implied.',
  whole_done: 'A sentence which says that all of the work is done: "All done". It cancels an earlier partial status.',
  partial_status: 'A line that declares the work partial. It is tried on each line, without its Markdown.',
};

const TASK_KINDS = {
  implementation_task: 'Words that make a task implementation work: "add", "refactor".',
};

const TASK_BOUNDS = {
  owned_paths: 'Words with which a task says which paths it may change.',
  forbidden_paths: 'Words with which a task says which paths it must leave alone.',
  stop_condition: 'Words with which a task says when to stop.',
};

export type CloseoutSection = keyof (typeof CLAIMS &
  typeof CONTRADICTIONS &
  typeof CLAUSES &
  typeof EXPLICIT &
  typeof DISCLOSURES &
  typeof SENTENCES &
  typeof TASK_KINDS &
  typeof TASK_BOUNDS);

// Agents mix English into any language, and the hook's own repair text asks for an English status line.
export const closeoutSections = lazy((): readonly Section[] => [
  ...localeSections('no-vibes', CLAIMS, { perClause: true, restricts: true }),
  ...localeSections('no-vibes', CONTRADICTIONS, { perClause: true, restricts: true, alwaysEnglish: true }),
  ...localeSections('no-vibes', { ...CLAUSES, ...EXPLICIT }, { perClause: true, alwaysEnglish: true }),
  ...localeSections('no-vibes', { ...SENTENCES, ...DISCLOSURES }, { alwaysEnglish: true }),
  ...localeSections('task-ownership', TASK_KINDS, { restricts: true, alwaysEnglish: true }),
  ...localeSections('task-ownership', TASK_BOUNDS, { alwaysEnglish: true }),
]);
