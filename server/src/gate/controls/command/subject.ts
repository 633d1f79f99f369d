import type { CommandCheck } from '../../spec/check.ts';
import { isManifest } from '../../trace/file-kinds.ts';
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
  readonly isAbsence: boolean;
}

/** `specPath` is relative to the root. */
export function studyCommand(check: CommandCheck, survey: Survey, specPath: string | undefined): Subject {
  const trace = traceCommand(check, survey);
  const roles = new Roles(trace, survey, specPath);
  return { check, survey, trace, roles, isAbsence: isAbsenceCheck(trace, check.expectExit) };
}

/** The text of the tests that the command runs: those that it names, or else any. */
export function testTextsOf({ survey, trace, roles }: Subject): string[] {
  const runs = trace.steps.filter(({ use }) => use === 'tests');
  if (runs.length === 0) return [];
  const tests = [...survey.files].filter(
    (path) => roles.of(path) === 'harness' && !isManifest(path) && !trace.executed.has(path),
  );
  const given = tests.filter((path) => runs.some(({ paths }) => paths.some(({ resolved }) => resolved.endsWith(path))));
  return (given.length > 0 ? given : tests)
    .slice(0, MOST_TESTS_READ)
    .flatMap((path) => readProjectText(survey.root, path) ?? []);
}
