import type { Packs, RunnerSection } from '../../../packs/index.ts';
import type { Command } from '../../../shell/index.ts';
import {
  type CommandKind,
  ecosystemOf,
  findNoTestsLine,
  isCheck,
  isOutputCut,
  type OutputLine,
  type Purpose,
  type ScriptSummary,
} from '../../../tools/index.ts';
import type { ShellResult } from '../../transcript/entry.ts';
import { isComprehensive, type Outcome } from '../step.ts';
import { type ExitStatus, mayFailSilently } from './exit-status.ts';

const FAILURE_SIGNS: readonly (readonly [RunnerSection, CommandKind])[] = [
  ['tests_failed', 'test'],
  ['failed_test', 'test'],
  ['build_failed', 'build'],
  ['lint_failed', 'lint'],
];
const NOT_FOUND_CODES = [126, 127];
/** A timeout or a signal ended the run, which says nothing about the code. */
const STOPPED_CODES = [124, 130, 137, 143];
const BROKEN_PIPE_CODE = 141;
const COMPLAINT = /no such file|cannot|can't|denied|(?:not|is) a directory|not found|invalid|error/i;

/** One command of a line that ran. The commands of a line share one exit status and one output. */
export interface Execution {
  readonly command: Command;
  readonly purpose: Purpose;
  readonly status: ExitStatus | undefined;
  /** The commands, other than checks, that had to succeed for it to start. */
  readonly prerequisites: readonly Command[];
  /** The script or recipe that it leads to. */
  readonly script: () => ScriptSummary | undefined;
  /** What each other command of the line is for, leaving out those that check nothing. */
  readonly others: ReadonlyMap<Command, Purpose>;
  /** The line also changes the code, so that two runs on it may be a before and an after. */
  readonly changesCode: boolean;
  readonly result: ShellResult;
  /** As `plainOutput` gives it. */
  readonly output: string;
  /** A line of that output which the section describes. */
  readonly sign: (section: RunnerSection) => OutputLine | undefined;
  readonly packs: Packs;
}

/** How a check went: by its exit status where that speaks for it, and otherwise by what it printed. */
export function outcomeOfCheck(execution: Execution): Outcome {
  const { purpose, status, result, output } = execution;
  const script = execution.script();
  const whyEmpty = script?.checksNothing && script.whyConstant();
  if (whyEmpty) return { state: 'void', cause: `it cannot fail, because ${whyEmpty}`, executed: script.files };

  const summary = purpose.kind === 'lint' || purpose.kind === 'typecheck' ? undefined : summaryOfTests(execution);
  // A script that is proved to drop failures hides its status, just as `|| true` on the line does.
  const hidesFailure = () => script && firstFailureSign(execution) && script.whyConstant();
  if (status?.code === 0 && !hidesFailure())
    return swallowedFailure(execution, summary) ?? summary ?? { state: 'passed' };

  const failure = failureShown(execution) ?? (summary ? undefined : failureToReach(execution));
  if (failure) return failure;
  if (summary?.state === 'void') return summary;
  const untried = summary ? undefined : (failureToStart(execution) ?? failureToEnd(execution));
  const unfinished = result.ending === 'running' && output === '';
  return untried ?? unexplainedFailure(execution, summary) ?? summary ?? { state: 'unknown', unfinished };
}

/** A pass, or a run of no tests, as far as the runner's summary tells. It does not look for failures. */
export function summaryOfTests({ command, purpose, output, sign, packs }: Execution): Outcome | undefined {
  const partial = isOutputCut(command) && sign('part_summary') !== undefined;
  const ranNone = purpose.kind === 'test' && !partial && findNoTestsLine(output, [command], packs) !== undefined;
  if (ranNone) return { state: 'void', cause: 'it ran no test' };
  return sign('tests_passed') && { state: 'passed', about: 'test', partial };
}

export function failureToStart({ others, status, result, sign }: Execution): Outcome | undefined {
  // With a second program on the line, it may be that one that is missing.
  if (others.size > 0 && !sign('not_reached')) return undefined;
  const code = status?.code ?? result.exitCode ?? 0;
  const isMissing = NOT_FOUND_CODES.includes(code) || sign('not_started') !== undefined || sign('not_reached');
  return isMissing ? { state: 'void', cause: 'it could not start' } : undefined;
}

export function firstFailureSign({ sign }: Execution): OutputLine | undefined {
  return FAILURE_SIGNS.reduce<OutputLine | undefined>((found, [section]) => found ?? sign(section), undefined);
}

export function otherChecks({ others }: Execution): Purpose[] {
  return [...others.values()].filter(({ kind }) => isCheck(kind));
}

/** An earlier command of its `&&` chain failed, so that it never started. */
function failureToReach({ command, prerequisites, status, output }: Execution): Outcome | undefined {
  const lines = output.split('\n');
  const complains = ({ program, words }: Command) =>
    (program === 'git' && lines.at(-1)?.startsWith('fatal: ')) ||
    lines.some((line) => {
      const [, complaint = ''] = line.split(`${program}:`);
      return COMPLAINT.test(complaint) && words.slice(1).some(({ resolved }) => complaint.includes(resolved));
    });
  const failed = prerequisites.find(complains);
  if (failed) return { state: 'void', cause: `it never ran, because \`${failed.program}\` failed before it` };
  const isSilentFailure = status !== undefined && output === '' && !isOutputCut(command);
  return isSilentFailure && prerequisites.some(mayFailSilently)
    ? { state: 'void', cause: 'its line failed before it printed anything' }
    : undefined;
}

function failureToEnd({ status, result, sign }: Execution): Outcome | undefined {
  if (sign('misused')) return { state: 'void', cause: 'it refused its arguments' };
  const isStopped = STOPPED_CODES.includes(status?.code ?? result.exitCode ?? 0);
  return isStopped ? { state: 'void', cause: 'it was stopped before it ended' } : undefined;
}

/** A failure that only an exit status or a task runner tells of, so that the blame has to be worked out. */
function unexplainedFailure(execution: Execution, summary: Outcome | undefined): Outcome | undefined {
  const { command, purpose, status, others, result, output, sign } = execution;
  const suspects = status && ![...STOPPED_CODES, BROKEN_PIPE_CODE].includes(status.code) ? status.suspects : [];
  const exit = result.ending === 'errored' ? output.split('\n').at(-1) : `exit code ${status?.code ?? 1}`;
  // Tests can all pass and the run still fail, as on a coverage threshold.
  if (suspects.length === 1 && suspects[0] === command) return { state: 'failed', cause: exit };

  const later = [...others].filter(([other]) => other.start > command.start);
  const testsFollowed = later.some(([{ joinedBy }, { kind }]) => joinedBy === '&&' && kind === 'test');
  if (testsFollowed && purpose.kind !== 'test' && sign('tests_passed')) return undefined;
  const complaint = sign('run_failed')?.line;
  if (summary && purpose.kind === 'test' && (complaint === undefined || later.length > 0)) return undefined;

  const hasPassed = (other: Command, { kind }: Purpose) =>
    kind === 'test' && other.start < command.start && sign('tests_passed');
  const hasRival = [...others].some(([other, its]) => isCheck(its.kind) && !hasPassed(other, its));
  if (hasRival && firstFailureSign(execution)) return undefined;
  const isCheckToBlame =
    suspects.length > 0 && suspects.every((each) => each === command || isCheck(others.get(each)?.kind));
  if (complaint === undefined && !isCheckToBlame) {
    return result.hidesFailure && purpose.kind === 'test' && !hasRival ? { state: 'failed' } : undefined;
  }
  const cause = complaint ?? exit;
  return hasRival ? { state: 'failed', cause, about: 'suite', sharesBlame: true } : { state: 'failed', cause };
}

/** A failure in the output, unless it is more likely to come from another check on the line. */
function failureShown(execution: Execution): Outcome | undefined {
  const { purpose, packs, sign, changesCode } = execution;
  for (const [section, about] of FAILURE_SIGNS) {
    const found = sign(section);
    if (!found || (section !== 'tests_failed' && isOverruled(found, execution))) continue;
    const ecosystem = ecosystemOf(packs, found);
    const fits = ({ kind, ecosystem: own }: Purpose) =>
      (kind === about || (kind === 'typecheck' && about === 'build')) && (!ecosystem || !own || own === ecosystem);
    const hasRival = otherChecks(execution).some(fits);
    if (hasRival && !fits(purpose)) continue;
    if (hasRival && changesCode) return { state: 'unknown' };
    const isOwnKind = about !== 'test' && !isComprehensive(purpose.kind);
    return { state: 'failed', cause: found.line, about: isOwnKind ? purpose.kind : about, sharesBlame: hasRival };
  }
  return undefined;
}

/** Tests that pass often log errors on the way. Their total comes last, and has the last word. */
function isOverruled(found: OutputLine, execution: Execution): boolean {
  const { purpose, sign } = execution;
  if (purpose.kind !== 'test' || sign('part_summary') || sign('run_failed')) return false;
  return (sign('tests_passed')?.start ?? -1) > found.start;
}

/** A script can hide the status of its tests, just as a command line can. */
function swallowedFailure(execution: Execution, summary: Outcome | undefined): Outcome | undefined {
  if (execution.purpose.kind !== 'test' || summary?.state === 'passed' || execution.others.size > 0) return undefined;
  const failure = execution.sign('tests_failed');
  return failure && { state: 'failed', cause: failure.line };
}
