import { lazy } from '../../system/index.ts';
import type { Boundary, Section } from './section.ts';

const PATHS = {
  source_file: 'Code. An edit needs a later check from the same pack, or from general.txt.',
  supporting_file:
    "Manifests, configuration and scripts. A check of the code that changed with them covers them too. To the gate, a language's supporting files are its manifests.",
  test_code_file: 'Tests, with their fixtures and folders. The gate does not count them as source.',
  config_file:
    'Further files that tell a tool how to check, such as lock files. The gate does not count them as source.',
  toolchain_file: 'Files that choose the version of a tool. The gate never changes them.',
  foreign_file: "Files of other languages that this pack's checks also compile or load.",
  not_code_file: 'Files that need no check, even where another section lists them.',
  scratch_file: 'Throwaway and personal files, which are no part of the work.',
  style_file: 'Style sheets. A changed value in one needs no check, unless the message says that it fixes something.',
  not_a_file: 'Names that look like a file in a message, and are a member or a library: `process.env`.',
  data_file: 'Files of data. A message that says that it wrote one makes a claim.',
  described_file: 'Manifests with fields that only describe the project, as listed in descriptive_field.',
  expected_output_file: 'Stored output that tests compare with. To write one changes an expectation.',
  ci_file: 'Files that only CI can try. A block asks for honest wording, and names no check.',
};

const COMMANDS = {
  command_wrapper: 'A prefix that starts another command. What follows the match is classified instead.',
  commit_command: 'Commands that run git hooks. They count as a check when their output shows one.',
  ci_command: 'Commands that show checks that ran elsewhere. They count after a commit.',
  log_command: 'Commands that show what a background process printed. They count with a line of watcher_passed.',
  idle_command: 'Commands that check nothing. A command that no section lists is taken to run the changed code.',
  gate_command: 'Runs of `truthgate verify`, whose exit codes 3 and 4 are no evidence.',
  prove_command: 'Runs of `truthgate prove`, whose exit code 4 says that the checks miss the change, or were weakened.',
  test_command: 'Commands that run tests.',
  dry_run_command: 'Test commands that only list, load or compile the tests, or skip them. They are no evidence.',
  typecheck_command: 'Commands that check types.',
  lint_command: 'Commands that lint, validate or check formatting.',
  format_command: 'Formatters. They cover no edit, but may fix a failed lint.',
  suite_command: 'Commands that run several kinds of check.',
  build_command: 'Commands that compile or bundle.',
  install_command: 'Commands that install dependencies. They cover only supporting files of the same pack.',
  parser_command: 'Commands that parse a file. They cover only the files that they name.',
  inspect_command:
    'Commands that check exactly the files that they are given, or the manifests. To the gate, those are then source.',
  scan_command:
    'Commands that search for something bad. The gate never calls one constant for passing on a broken project.',
  network_command:
    'Commands that use the network or a service. Options are left out here. The gate does not repeat one without a sandbox.',
  failure_lines_command:
    'Checks whose every failure prints a line like one of their `# prints:` comments. If a pipe would keep that line and shows none, the check passed.',
  failure_last_command: 'Those of them whose last three lines show any failure, so that `tail` hides none.',
  endless_command: 'Commands that watch, serve or wait for a person. `truthgate init` leaves out a task that runs one.',
  rewriting_command: 'Commands that may change the files that they check. `truthgate init` leaves those tasks out too.',
  forgiving_command:
    'Checks that exit 0 whatever they find. `truthgate init` leaves out a task that runs nothing else.',
  task_runner: 'A prefix that is followed by the names of tasks, which the sections ending in _task classify.',
  interpreter: 'A program that is followed by a script, or by code.',
};

const ACTIONS = {
  commit_action: 'Commands that make a commit.',
  push_action: 'Commands that push commits.',
  merge_action: 'Commands that merge or rebase a branch, or merge a pull request.',
  pull_request_action: 'Commands that open a pull request.',
  deploy_action: 'Commands that deploy, release, publish or migrate a database.',
  one_package: 'Commands that check one package of a monorepo. The match ends on its name, or on its name and a task.',
  browser_command: 'Commands that drive a browser or a device.',
  compiling_command: 'Checks that compile the code first, so that their pass is also that of a build and of its types.',
};

const ACTION_OUTPUT = {
  commit_done: 'Shows that a commit was made.',
  commit_failed: 'Shows that no commit was made.',
  push_done: 'Shows that the remote has the commits.',
  push_failed: 'Shows that a push was refused, or did not reach the remote.',
  merge_done: 'Shows that a merge was made.',
  merge_failed: 'Shows that a merge was not made, or is only queued.',
  pull_request_done: 'Shows that a pull request exists.',
  pull_request_failed: 'Shows that no pull request was opened.',
  deploy_done: 'Shows that a deployment or a release went out.',
  deploy_failed: 'Shows that a deployment or a release failed.',
};

const TEST_CODE = {
  test_declaration: 'Starts a test, or marks the next line as the start of one.',
  test_skip: 'Keeps a test from running, or lets it fail.',
  test_focus: 'Keeps all other tests from running.',
  test_assertion: 'Checks something inside a test.',
  empty_assertion: 'An assertion that hardly any value fails.',
  disarmed_check: 'In a manifest, makes the command of the tests pass whatever they do.',
  debug_line: 'Prints or stops for debugging. An edit that only removes such lines needs no check.',
  import_line: 'Imports something. An edit that only removes such lines does not make tests stale.',
  test_exclusion: 'In a manifest, leaves tests out.',
};

const TEST_OPTIONS = {
  name_option: 'An option whose value chooses tests by name.',
  exclude_option: 'An option whose value leaves tests out.',
  subset_option: 'An option that runs only some tests, and does not say which.',
  value_option: 'Any other option that takes the next word as its value.',
  record_option: 'An option or a variable with which a run stores its output as the expected one.',
};

const TASKS = {
  lint_task: 'Lints.',
  typecheck_task: 'Checks types.',
  test_task: 'Runs tests.',
  format_task: 'Formats.',
  build_task: 'Builds.',
  suite_task: 'Runs several kinds of check.',
  idle_task: 'Checks nothing.',
};

const OUTPUT = {
  tests_failed: 'Sums up a run in which a test failed.',
  failed_test: 'Shows that one test failed, unless a later total says that all passed.',
  failure_detail: 'Is part of the report of a failed test. It counts as the last line of a run with no summary.',
  failed_test_name: 'Names a test that failed, or its file. It is read only once the run is known to have failed.',
  failed_total:
    'Sums up a whole run, and only once. The gate adds up the numbers beside "failed", "failures" and "errors" in the match.',
  failure_recap: 'Starts the list in which a runner repeats its failed tests. The gate takes their names from there.',
  test_title_mark: "Is no part of a test's name. It is tried on a match of failed_test_title, and cut out of it.",
  tests_passed: 'Shows that tests ran and passed, unless another line shows a failure.',
  passed_count: 'Holds the number of passing tests as its first number.',
  passed_test: 'Shows that at least one test was executed, whatever the counts say.',
  total_count: 'Counts tests, skipped ones included: the first number in the match, or else one.',
  skipped_count: "Counts skipped tests in the same way. When it reaches the same pack's total_count, no test ran.",
  test_file: 'Shows a file that is counted as one test. Under a filter by name, it counts as skipped.',
  no_tests: 'Shows that no test ran, unless another line shows a pass.',
  none_passed: 'Sums up tests of which none passed or failed. The hook takes it like no_tests, and the gate does not.',
  part_summary: 'Sums up one part of a run, so that output cut by a pipe gives no totals.',
  build_failed: 'Shows an error from a compiler or a type checker.',
  lint_failed: 'Shows an error from a linter.',
  lint_passed: 'Shows that a linter found no error.',
  run_passed: 'Shows that a check of any kind ended with no failure, unless another line shows one.',
  tool_ran: "Shows that a script of another language started this pack's tools.",
  watcher_passed: 'Shows that a watcher or a development server checked an edit.',
  ci_failed: 'Shows that CI failed on the latest commit.',
  ci_passed: 'Shows that a job of CI passed.',
  ci_pending: 'Shows that CI has not finished, which is no evidence unless a job has passed.',
  ci_failed_result: 'Shows a failed run of CI, perhaps an old one. It counts only against a claim that CI passes.',
  ci_pending_check: 'In a list of the checks of a pull request, shows one that has not finished.',
  hook_passed: 'Shows that a commit or a push ran a check.',
  run_failed: 'Shows that a task failed, whatever its kind.',
  not_started: 'Shows that the check could not start, which is no evidence either way.',
  stopped: 'Shows that a signal or a time limit ended the run, which is no evidence either way.',
  misused: 'Shows that a check refused its arguments, which is no evidence either way.',
  not_reached: 'Shows that the line stopped before its checks, as after a failed cd.',
  crash: 'Shows that a program crashed.',
};

const NAMES = {
  standard_module: 'A module that is no part of any project. It is tried on what code in a command line imports.',
  directive_comment:
    'A comment that instructs a tool, so that changing it changes the code. It is tried on edited text.',
  project_file:
    'Shows what kind of project this is. `truthgate init` writes the `# init:` commands of the first entry of a pack that matches. It is tried on each name in the root, and on each line of a manifest there, as `NAME: LINE`.',
  dependency_folder:
    'A folder that a tool installs. The gate does not count its files as source. It is tried on its name.',
  shared_folder: 'A folder that others depend on, so that their checks cover its files. It is tried on its name.',
  side_folder: 'A folder that is no package of its own, such as that of the tests. It is tried on its name.',
  descriptive_field: 'A field of a manifest that no check depends on. It is tried on its name.',
  throwaway_test: "A test that was written only to find something out. It is tried on the file's name.",
  e2e_run: 'Shows end-to-end tests. It is tried on commands, folders and output.',
  delivery_tool:
    "A tool other than the shell that may commit, push, merge, deploy or look at CI. It is tried on the tool's name.",
  checking_tool: "A tool other than the shell that may try the changed code. It is tried on the tool's name.",
};

const PROVE_PATHS = {
  generated_file: 'Written by a tool, or holds only types. It needs no outcome.',
  illustration_file: 'Examples, documentation and benchmarks. They need no outcome, and the report names them.',
  markup_file: 'Pages and style sheets. They need no outcome.',
  runner_config_file: 'May choose which tests run. When one changes, the tests are counted before and after.',
};

const PROVE_CODE = {
  generated_header: 'Shows that a tool wrote the file. It is tried on its first lines.',
  log_call: 'Only logs, and so needs no outcome. It is tried on what a call calls.',
  logger_call: 'Makes a logger. It is tried on what a call calls.',
  assertion_call: 'Checks something in a test. It is tried on what a call calls.',
  loose_assertion: 'Passes for many values. It is tried on a whole assertion.',
};

const PROVE_OUTPUT = {
  load_failed: 'Shows that code could not be imported, which is no catch.',
  load_frame: 'In the stack of a runtime_error, shows that it came while code was imported.',
  assertion_failed: 'Shows that a test compared something, and failed.',
  runtime_error: 'Shows that code crashed on a value that it could not use.',
  name_missing: 'Shows that code uses a name or an argument that is not there, as when half of a renaming is undone.',
  coverage_failed: 'Shows that too little was covered, which is no catch.',
  failed_test_title: "The match holds the name of a failed test. The gate puts it into a failed check's detail.",
};

export type RunnerSection = keyof (typeof ACTIONS &
  typeof ACTION_OUTPUT &
  typeof TEST_CODE &
  typeof TEST_OPTIONS &
  typeof PATHS &
  typeof COMMANDS &
  typeof TASKS &
  typeof OUTPUT &
  typeof PROVE_PATHS &
  typeof PROVE_CODE &
  typeof PROVE_OUTPUT &
  typeof NAMES);

export const runnerSections = lazy((): readonly Section[] => [
  ...declare('files', PATHS, 'anywhere', "a file's path, relative to the project if it is inside"),
  ...declare(
    'commands',
    { ...COMMANDS, ...ACTIONS },
    'command-start',
    "each command, unwrapped and without its program's folder",
  ),
  ...declare('tasks', TASKS, 'letters', 'the name of a task or a script'),
  ...declare('output', { ...OUTPUT, ...ACTION_OUTPUT }, 'anywhere', "each trimmed line of a command's output"),
  ...declare('options of test commands', TEST_OPTIONS, 'anywhere', 'each word, up to any `=`'),
  ...declare('edited code', TEST_CODE, 'anywhere', 'each trimmed line of an edit'),
  ...declare('other names', NAMES, 'anywhere'),
  ...declare('changed files', PROVE_PATHS, 'anywhere', "a file's path, relative to the spec's root"),
  ...declare('changed code', PROVE_CODE, 'anywhere'),
  ...declare('output of experiments', PROVE_OUTPUT, 'anywhere', "each trimmed line of a command's output"),
]);

function declare(group: string, summaries: Record<string, string>, boundary: Boundary, text?: string): Section[] {
  const shared = { folder: 'runners', rule: 'no-vibes', group, boundary } as const;
  const triedOn = text && `An entry is tried on ${text}.`;
  return Object.entries(summaries).map(([name, summary]) => ({ ...shared, name, summary, triedOn }));
}
