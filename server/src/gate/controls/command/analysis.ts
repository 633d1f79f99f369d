import type { Packs } from '../../../packs/index.ts';
import { type Environment, paced } from '../../../system/index.ts';
import {
  isFile,
  isManifest,
  isTest,
  nameOf,
  readProjectText,
  type Trace,
  withAncestors,
} from '../../../tools/index.ts';
import { traceCommand } from '../../checks/script.ts';
import type { CommandCheck } from '../../spec/check.ts';
import { listIgnored, listProject, type ProjectListing } from '../../worlds/listing.ts';
import { findMissingPaths, isAbsenceCheck } from './absence.ts';
import { findHelpers, holdsNothing } from './helpers.ts';
import { pathsOf, Roles } from './roles.ts';

const MOST_TESTS_READ = 100;

/** A command check, and all that can be learned about it without running it. */
export interface CheckAnalysis {
  readonly check: CommandCheck;
  readonly project: ProjectListing;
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

interface AnalysisOptions {
  readonly root: string;
  /** Relative to the root. */
  readonly specPath: string | undefined;
  readonly env: Environment;
  readonly packs: Packs;
}

/** The analyses share one listing. Of what git ignores, it holds only the parts that some command names. */
export async function analyseCommands(
  checks: readonly CommandCheck[],
  { root, specPath, env, packs }: AnalysisOptions,
  signal: AbortSignal,
): Promise<CheckAnalysis[]> {
  const ignored = await listIgnored(root, env, signal);
  const analyse = async (opened: readonly string[]) => {
    const project = await listProject(root, { packs, ignored, opened, signal });
    const analyses: CheckAnalysis[] = [];
    for await (const check of paced(checks, signal)) analyses.push(analyseCommand(check, project, specPath));
    return analyses;
  };
  const analyses = await analyse([]);
  const opened = analyses.flatMap(ignoredPathsNamedBy);
  return opened.length > 0 ? analyse(opened) : analyses;
}

function analyseCommand(check: CommandCheck, project: ProjectListing, specPath: string | undefined): CheckAnalysis {
  const trace = traceCommand(check, project);
  const helpers = findHelpers(trace, project);
  trace.programs.push(...helpers);
  for (const { path = '' } of helpers) trace.executed.set(path, 'harness');
  const emptyHelper = helpers.find(({ path = '', text }) => nameOf(path) !== '__init__.py' && holdsNothing(text))?.path;

  const tests = readTests(trace, project);
  const roles = new Roles(trace, project, tests, specPath);
  const isAbsence = isAbsenceCheck(trace, check.expectExit, project.packs);
  const missing = isAbsence ? findMissingPaths(trace, project.root) : [];
  return { check, project, trace, roles, tests: [...tests.values()], isAbsence, missing, emptyHelper };
}

function ignoredPathsNamedBy({ trace, roles, project }: CheckAnalysis): string[] {
  const files = trace.steps
    .flatMap((step) => pathsOf(step.command.words, step))
    .filter((path) => isFile(project.root, path));
  return [...roles.namedOutright, ...files]
    .map((path) => path.replace(/\/[^/]*[*?].*/, ''))
    .filter((path) => withAncestors(path).some((part) => project.entries.get(part) === 'ignored'));
}

/** The tests that the command runs: those that it names, or else any. */
function readTests({ steps, executed }: Trace, { root, files, packs }: ProjectListing): Map<string, string> {
  const runs = steps.filter(({ use }) => use === 'tests');
  if (runs.length === 0) return new Map();
  const tests = [...files].filter((path) => isTest(path, packs) && !isManifest(path, packs) && !executed.has(path));
  const given = tests.filter((path) => runs.some(({ paths }) => paths.some(({ resolved }) => resolved.endsWith(path))));
  const chosen = (given.length > 0 ? given : tests).slice(0, MOST_TESTS_READ);
  return new Map(chosen.map((path) => [path, readProjectText(root, path) ?? '']));
}
