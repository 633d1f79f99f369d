import { type Environment, paced } from '../../../system/index.ts';
import type { CommandCheck } from '../../spec/check.ts';
import { isManifest, isTest, nameOf, withAncestors } from '../../trace/file-kinds.ts';
import { isFile, readProjectText } from '../../trace/project-files.ts';
import { type Trace, traceCommand } from '../../trace/trace.ts';
import { listIgnored } from '../../worlds/ignored.ts';
import { type Survey, surveyProject } from '../../worlds/survey.ts';
import { isAbsenceCheck } from './absence.ts';
import { findHelpers, holdsNothing } from './helpers.ts';
import { findMissingPaths } from './missing-paths.ts';
import { pathsOf, Roles } from './roles.ts';

const MOST_TESTS_READ = 100;

/** A command check, and all that can be learned about it without running it. */
export interface Subject {
  readonly check: CommandCheck;
  readonly survey: Survey;
  readonly trace: Trace;
  readonly roles: Roles;
  /** The text of each test that it runs. */
  readonly tests: readonly string[];
  readonly isAbsence: boolean;
  /** The paths that it searches for something forbidden, and that do not exist. */
  readonly missing: readonly string[];
  /** A file of rules that its script loads, and that holds none. */
  readonly emptyHelper: string | undefined;
}

interface Project {
  readonly root: string;
  /** Relative to the root. */
  readonly specPath: string | undefined;
  readonly env: Environment;
}

/** The subjects share one survey, which lists of what git ignores only the parts that some command names. */
export async function studyCommands(
  checks: readonly CommandCheck[],
  { root, specPath, env }: Project,
  signal: AbortSignal,
): Promise<Subject[]> {
  const ignored = await listIgnored(root, env, signal);
  const study = async (opened: readonly string[]) => {
    const survey = await surveyProject(root, { ignored, opened, signal });
    const subjects: Subject[] = [];
    for await (const check of paced(checks, signal)) subjects.push(studyCommand(check, survey, specPath));
    return subjects;
  };
  const subjects = await study([]);
  const opened = subjects.flatMap(ignoredPathsNamedBy);
  return opened.length > 0 ? study(opened) : subjects;
}

function studyCommand(check: CommandCheck, survey: Survey, specPath: string | undefined): Subject {
  const trace = traceCommand(check, survey);
  const helpers = findHelpers(trace, survey);
  trace.programs.push(...helpers);
  for (const { path = '' } of helpers) trace.executed.set(path, 'harness');
  const emptyHelper = helpers.find(({ path = '', text }) => nameOf(path) !== '__init__.py' && holdsNothing(text))?.path;

  const tests = readTests(trace, survey);
  const roles = new Roles(trace, survey, tests, specPath);
  const isAbsence = isAbsenceCheck(trace, check.expectExit);
  const missing = isAbsence ? findMissingPaths(trace, survey.root) : [];
  return { check, survey, trace, roles, tests: [...tests.values()], isAbsence, missing, emptyHelper };
}

function ignoredPathsNamedBy({ trace, roles, survey }: Subject): string[] {
  const files = trace.steps
    .flatMap((step) => pathsOf(step.command.words, step))
    .filter((path) => isFile(survey.root, path));
  return [...roles.namedOutright, ...files]
    .map((path) => path.replace(/\/[^/]*[*?].*/, ''))
    .filter((path) => withAncestors(path).some((part) => survey.entries.get(part) === 'ignored'));
}

/** The tests that the command runs: those that it names, or else any. */
function readTests({ steps, executed }: Trace, { root, files }: Survey): Map<string, string> {
  const runs = steps.filter(({ use }) => use === 'tests');
  if (runs.length === 0) return new Map();
  const tests = [...files].filter((path) => isTest(path) && !isManifest(path) && !executed.has(path));
  const given = tests.filter((path) => runs.some(({ paths }) => paths.some(({ resolved }) => resolved.endsWith(path))));
  const chosen = (given.length > 0 ? given : tests).slice(0, MOST_TESTS_READ);
  return new Map(chosen.map((path) => [path, readProjectText(root, path) ?? '']));
}
