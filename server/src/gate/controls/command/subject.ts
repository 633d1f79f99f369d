import type { CommandCheck } from '../../spec/check.ts';
import { isManifest, isTest } from '../../trace/file-kinds.ts';
import { readProjectText } from '../../trace/project-files.ts';
import { type Trace, traceCommand } from '../../trace/trace.ts';
import type { Survey } from '../../worlds/survey.ts';
import { isAbsenceCheck } from './absence.ts';
import { Roles } from './roles.ts';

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
}

/** `specPath` is relative to the root. */
export function studyCommand(check: CommandCheck, survey: Survey, specPath: string | undefined): Subject {
  const trace = traceCommand(check, survey);
  const tests = readTests(trace, survey);
  const roles = new Roles(trace, survey, tests, specPath);
  const isAbsence = isAbsenceCheck(trace, check.expectExit);
  return { check, survey, trace, roles, tests: [...tests.values()], isAbsence };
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
