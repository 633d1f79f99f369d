import type { Command } from '../../../shell/index.ts';
import {
  type CommandKind,
  ecosystemOf,
  isCheck,
  isOutputCut,
  type OutputLine,
  type Purpose,
} from '../../../tools/index.ts';
import { isComprehensive, type Outcome } from '../step.ts';
import { type Execution, FAILURE_SIGNS, firstFailureSign } from './execution.ts';
import { exitStatusOf, isSoleSuspect, mayFailSilently, prerequisitesOf, wouldEndWell } from './exit-status.ts';
import { failureAtEnd, failureCounted, isSeenToPass } from './hidden-status.ts';
import { withOwnOutput } from './own-output.ts';
import { isDryRun, summaryOfTests } from './summary.ts';

const NOT_FOUND_CODES = [126, 127];
/** A timeout or a signal ended the run, which says nothing about the code. */
const STOPPED_CODES = [124, 130, 137, 143];
const BROKEN_PIPE_CODE = 141;
const COMPLAINT = /no such file|cannot|can't|denied|(?:not|is) a directory|not found|invalid|error/i;

/** How a check went: by its exit status where that speaks for it, and otherwise by what it printed. */
export function outcomeOfCheck(execution: Execution): Outcome {
  const script = execution.script();
  const whyEmpty = script?.checksNothing && script.whyConstant();
  if (whyEmpty) return { state: 'void', cause: `it cannot fail, because ${whyEmpty}`, executed: script.files };

  const outcome = outcomeOfRun(withOwnOutput(execution));
  if (!isDryRun(execution) || outcome.state === 'void') return outcome;
  const hasFailed = outcome.state === 'failed' && (!outcome.about || execution.sign('build_failed'));
  return hasFailed ? outcome : { state: 'void', cause: 'it was told to execute no test' };
}

function outcomeOfRun(execution: Execution): Outcome {
  const { purpose, status, result, output } = execution;
  const summary = purpose.kind === 'lint' || purpose.kind === 'typecheck' ? undefined : summaryOfTests(execution);
  // A script that is proved to drop failures hides its status, just as `|| true` on the line does.
  const hidesFailure = () => firstFailureSign(execution) && execution.script()?.whyConstant();
  if (status?.code === 0 && !hidesFailure())
    return swallowedFailure(execution, summary) ?? summary ?? { state: 'passed' };

  const failure = failureShown(execution) ?? (summary ? undefined : failureToReach(execution));
  if (failure) return failure;
  if (wasStopped(execution, summary)) return { state: 'void', cause: 'it was stopped before it ended', stopped: true };
  if (summary?.state === 'void') return summary;
  const untried = summary ? undefined : (failureToStart(execution) ?? refusalOfArguments(execution));
  const told =
    untried ??
    unexplainedFailure(execution, summary) ??
    summary ??
    failureAtEnd(execution) ??
    failureCounted(execution);
  if (told) return told;
  if (wasFollowed(execution) || isSeenToPass(execution)) return { state: 'passed' };
  return { state: 'unknown', unfinished: result.ending === 'running' && output === '' };
}

export function failureToStart({ others, status, result, sign }: Execution): Outcome | undefined {
  // With a second program on the line, it may be that one that is missing.
  if (others.size > 0 && !sign('not_reached')) return undefined;
  const code = status?.code ?? result.exitCode ?? 0;
  const isMissing = NOT_FOUND_CODES.includes(code) || sign('not_started') !== undefined || sign('not_reached');
  return isMissing ? { state: 'void', cause: 'it could not start' } : undefined;
}

/** An earlier command of its `&&` chain failed, so that it never started. */
function failureToReach(execution: Execution): Outcome | undefined {
  const { command, line, others, status, result, output } = execution;
  const prerequisites = execution.prerequisites.filter((each) => !isCheck(others.get(each)?.kind));
  const lines = output.split('\n');
  const complains = ({ program, words }: Command) =>
    (program === 'git' && lines.at(-1)?.startsWith('fatal: ')) ||
    lines.some((line) => {
      const [, complaint = ''] = line.split(`${program}:`);
      return COMPLAINT.test(complaint) && words.slice(1).some(({ resolved }) => complaint.includes(resolved));
    });
  const failed = prerequisites.find(complains);
  if (failed) return { state: 'void', cause: `it never ran, because \`${failed.program}\` failed before it` };
  const checkFailed = Boolean(result.exitCode) && execution.prerequisites.some((each) => isToBlame(each, execution));
  const endedEarly = result.ending === 'exited' && result.exitCode === 1 && wouldEndWell(command, line);
  if (checkFailed || (endedEarly && execution.prerequisites.length > 0)) {
    return { state: 'void', cause: 'it never ran, because a command failed before it' };
  }
  const isSilentFailure = status !== undefined && output === '' && !result.isOutputLost && !isOutputCut(command);
  return isSilentFailure && prerequisites.some(mayFailSilently)
    ? { state: 'void', cause: 'its line failed before it printed anything' }
    : undefined;
}

/** A check that follows it in an `&&` chain is seen to have started. */
function wasFollowed(execution: Execution): boolean {
  const { command, line, purpose, others, sign } = execution;
  const followers = [...others].filter(([other]) => prerequisitesOf(other, line).includes(command));
  const tests = [...others].filter(([, { kind }]) => kind === 'test');
  const testsRan = purpose.kind !== 'test' && tests.length === 1 && sign('tests_passed') !== undefined;
  return followers.some(([other, { kind }]) => (kind === 'test' && testsRan) || isToBlame(other, execution));
}

/** Whether the output shows a failure of this other check, and of none besides. */
function isToBlame(other: Command, { purpose, others, sign, packs }: Execution): boolean {
  return FAILURE_SIGNS.some(([section, about]) => {
    const found = sign(section);
    const fits = (its: Purpose) =>
      found && (isComprehensive(its.kind) || isAbout(its, about, ecosystemOf(packs, found)));
    const suspects = [...others].filter(([, its]) => fits(its));
    // A linter that compiles reports its findings as the compiler does.
    const mayBeOwn = fits(purpose) || (about === 'build' && purpose.kind === 'lint');
    return !mayBeOwn && suspects.length === 1 && suspects[0]?.[0] === other;
  });
}

function isAbout({ kind, ecosystem: own }: Purpose, about: CommandKind, ecosystem: string | undefined): boolean {
  return (kind === about || (kind === 'typecheck' && about === 'build')) && (!ecosystem || !own || own === ecosystem);
}

function wasStopped({ command, line, status, result, sign }: Execution, summary: Outcome | undefined): boolean {
  const isStopped = result.ending === 'stopped' || STOPPED_CODES.includes(status?.code ?? result.exitCode ?? 0);
  // A watcher never ends by itself.
  if (result.ending === 'stopped' && sign('watcher_passed')) return false;
  if (!isStopped) return !status && !summary && sign('stopped') !== undefined;
  // Once it has summed up, it is a later command that hung.
  const goesOn = line.slice(line.indexOf(command) + 1).some((each) => each.joinedBy !== '|' && mayFailSilently(each));
  return !(summary && goesOn);
}

function refusalOfArguments({ sign }: Execution): Outcome | undefined {
  return sign('misused') && { state: 'void', cause: 'it refused its arguments' };
}

/** A failure that only an exit status or a task runner tells of, so that the blame has to be worked out. */
function unexplainedFailure(execution: Execution, summary: Outcome | undefined): Outcome | undefined {
  const { command, purpose, status, others, result, output, sign } = execution;
  const suspects = status && ![...STOPPED_CODES, BROKEN_PIPE_CODE].includes(status.code) ? status.suspects : [];
  const exit = result.ending === 'errored' ? output.split('\n').at(-1) : `exit code ${status?.code ?? 1}`;
  // Tests can all pass and the run still fail, as on a coverage threshold.
  if (isSoleSuspect(command, suspects)) return { state: 'failed', cause: exit };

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
  const { purpose, line, others, result, packs, sign, changesCode } = execution;
  for (const [section, about] of FAILURE_SIGNS) {
    const found = sign(section);
    if (!found || (section !== 'tests_failed' && isOverruled(found, execution))) continue;
    const fits = (its: Purpose) => isAbout(its, about, ecosystemOf(packs, found));
    const hasRival = [...others].some(
      ([other, its]) => isCheck(its.kind) && fits(its) && exitStatusOf(other, line, result)?.code !== 0,
    );
    if (hasRival && !fits(purpose)) continue;
    if (hasRival && changesCode) return { state: 'unknown' };
    const mayBeLinter =
      purpose.kind === 'build' &&
      [...others].some(([other, { kind }]) => kind === 'lint' && other.start > execution.command.start);
    const isOwnKind = about !== 'test' && !isComprehensive(purpose.kind);
    return {
      state: 'failed',
      cause: found.line,
      about: isOwnKind ? purpose.kind : about,
      sharesBlame: hasRival || mayBeLinter,
    };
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
