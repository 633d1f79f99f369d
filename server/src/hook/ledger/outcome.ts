import type { Packs } from '../../packs/packs.ts';
import type { RunnerSection } from '../../packs/sections/runners.ts';
import type { Command } from '../../shell/command.ts';
import type { ShellResult } from '../transcript/entry.ts';
import { isOutputCut, successReaches, suspectsOf } from './exit-status.ts';
import { findSign, type Sign } from './output.ts';
import { isCheck, type Outcome, type Purpose, type RunKind } from './step.ts';
import { ecosystemOf } from './vocabulary.ts';

/** A command line that ran. Its commands share one exit status and one output. */
export interface Execution {
  readonly commands: readonly Command[];
  readonly purposeOf: (command: Command) => Purpose;
  readonly result: ShellResult;
  /** As `plainOutput` gives it. */
  readonly output: string;
  readonly packs: Packs;
}

const FAILURE_SIGNS: readonly (readonly [RunnerSection, RunKind])[] = [
  ['tests_failed', 'test'],
  ['build_failed', 'build'],
  ['lint_failed', 'lint'],
];
const NOT_FOUND_CODES = [126, 127];
/** A timeout or a signal ended the run, which says nothing about the code. */
const STOPPED_CODES = [124, 130, 137, 141, 143];
const GATE_DOUBT_CODES = [1, 3, 4];
const GATE_DOUBT = /^(?:UNVERIFIED|FAIL_CONSTANT)\b.*/m;
const UNKNOWN: Outcome = { state: 'unknown' };

/** How one command of a line went: by the exit status where that speaks for it, otherwise by what it printed. */
export function outcomeOf(command: Command, execution: Execution): Outcome {
  const { kind } = execution.purposeOf(command);
  const { ending } = execution.result;
  if (ending === 'refused') return { state: 'void', cause: 'it was not allowed to run' };
  if (kind === 'commit') return outcomeOfHooks(execution);
  if (kind === 'execution' || kind === 'probe') return outcomeOfProgram(command, execution);
  if (!isCheck(kind) || ending === 'awaited') return UNKNOWN;
  return (kind === 'gate' ? doubtOfGate(command, execution) : undefined) ?? outcomeOfCheck(command, kind, execution);
}

function outcomeOfCheck(command: Command, kind: RunKind, execution: Execution): Outcome {
  const { packs, output, result, commands } = execution;
  const ownSummary = () =>
    kind === 'lint' || kind === 'typecheck' ? undefined : summaryOfTests(command, kind, execution);
  if (succeeded(command, execution)) return ownSummary() ?? { state: 'passed' };

  const failure = failureShownBy(command, kind, execution);
  if (failure) return failure;
  const summary = ownSummary();
  if (summary?.state === 'void') return summary;
  const notStarted = summary ? undefined : failureToStart(command, execution);
  if (notStarted) return notStarted;

  const exitCode = STOPPED_CODES.includes(result.exitCode ?? 0) ? 0 : (result.exitCode ?? 0);
  const suspects = exitCode === 0 ? [] : suspectsOf(commands);
  const byExitCode: Outcome = { state: 'failed', cause: `exit code ${exitCode}` };
  // Tests can all pass and the run still fail, as on a coverage threshold.
  if (suspects.length === 1 && suspects[0] === command) return byExitCode;
  if (summary && kind === 'test') return summary;

  const hasPassed = (other: Command) =>
    execution.purposeOf(other).kind === 'test' && findSign(packs, 'tests_passed', output);
  const others = otherChecks(command, execution).filter((other) => !hasPassed(other));
  const isExplained = others.some((other) => failureShownBy(other, execution.purposeOf(other).kind, execution));
  if (isExplained) return UNKNOWN;
  const onlyChecksSuspected = suspects.every((suspect) => isCheck(execution.purposeOf(suspect).kind));
  const sign = findSign(packs, 'run_failed', output);
  if (!sign && !(suspects.includes(command) && onlyChecksSuspected)) return summary ?? UNKNOWN;
  // With several checks on the line, all that is known is that one of them failed.
  return { state: 'failed', cause: sign?.line ?? byExitCode.cause, about: others.length > 0 ? 'suite' : undefined };
}

/** A failure in the output, unless it is as likely to come from another check on the line. */
function failureShownBy(command: Command, kind: RunKind, execution: Execution): Outcome | undefined {
  const { packs, output, purposeOf } = execution;
  const others = otherChecks(command, execution).map(purposeOf);
  for (const [section, about] of FAILURE_SIGNS) {
    const sign = findSign(packs, section, output);
    if (!sign) continue;
    const ecosystem = ecosystemOf(packs, sign);
    const fits = (purpose: Purpose) =>
      (purpose.kind === about || (purpose.kind === 'typecheck' && about === 'build')) &&
      (!ecosystem || !purpose.ecosystem || purpose.ecosystem === ecosystem);
    const rivals = others.filter(fits);
    if (rivals.length > 0 && !fits(purposeOf(command))) continue;
    // Two runs on one line, as before and after a change, and one of them passed.
    if (rivals.length > 0 && about === 'test' && findSign(packs, 'tests_passed', output)) return UNKNOWN;
    return { state: 'failed', cause: sign.line, about: about === 'test' || !isSpecific(kind) ? about : kind };
  }
  return undefined;
}

function summaryOfTests(command: Command, kind: RunKind, { packs, output }: Execution): Outcome | undefined {
  const partial = isOutputCut(command) && findSign(packs, 'part_summary', output) !== undefined;
  const passed = findSign(packs, 'tests_passed', output);
  if (passed) return { state: 'passed', about: 'test', ecosystem: ecosystemOf(packs, passed), partial };
  const none = kind === 'test' && !partial ? findSign(packs, 'no_tests', output) : undefined;
  return none && { state: 'void', cause: 'it ran no test' };
}

/** A program may be meant to exit with an error, so only a crash counts against it. */
function outcomeOfProgram(command: Command, execution: Execution): Outcome {
  const { packs, output, result, commands } = execution;
  if (succeeded(command, execution)) return summaryOfTests(command, 'execution', execution) ?? { state: 'passed' };
  const notStarted = failureToStart(command, execution);
  if (notStarted) return notStarted;
  const isSuspect = Boolean(result.exitCode) && suspectsOf(commands).includes(command);
  const sign = isSuspect ? (findSign(packs, 'tests_failed', output) ?? findSign(packs, 'crash', output)) : undefined;
  return sign ? failedWith(sign) : (summaryOfTests(command, 'execution', execution) ?? UNKNOWN);
}

/** A commit is a check only as far as its hooks show in the output. */
function outcomeOfHooks({ packs, output, result }: Execution): Outcome {
  const failure = findSign(packs, 'run_failed', output);
  const wasCommitted = /^\[[^\n]+ [\da-f]{7,}\]/m.test(output);
  if (!wasCommitted && (failure || result.exitCode)) {
    const sign = FAILURE_SIGNS.map(([section]) => findSign(packs, section, output)).find(Boolean) ?? failure;
    return sign ? failedWith(sign) : { state: 'void' };
  }
  if (findSign(packs, 'tests_passed', output)) return { state: 'passed', about: 'test' };
  return { state: findSign(packs, 'hook_passed', output) ? 'passed' : 'void' };
}

function doubtOfGate(command: Command, { result, output, commands }: Execution): Outcome | undefined {
  const isInDoubt = GATE_DOUBT_CODES.includes(result.exitCode ?? 0) && suspectsOf(commands).at(-1) === command;
  return isInDoubt || GATE_DOUBT.test(output) ? { state: 'void', cause: 'it proved nothing' } : undefined;
}

function failureToStart(command: Command, execution: Execution): Outcome | undefined {
  const { packs, output, result, commands, purposeOf } = execution;
  // With a second program on the line, it may be that one that is missing.
  if (commands.some((other) => other !== command && purposeOf(other).kind !== 'read-only')) return undefined;
  const isMissing = NOT_FOUND_CODES.includes(result.exitCode ?? 0) || findSign(packs, 'not_started', output);
  return isMissing ? { state: 'void', cause: 'it could not start' } : undefined;
}

function succeeded(command: Command, { result, commands }: Execution): boolean {
  return result.exitCode === 0 && successReaches(command, commands);
}

function otherChecks(command: Command, { commands, purposeOf }: Execution): Command[] {
  return commands.filter((other) => other !== command && isCheck(purposeOf(other).kind));
}

function isSpecific(kind: RunKind): boolean {
  return kind !== 'suite' && kind !== 'gate';
}

function failedWith({ line }: Sign): Outcome {
  return { state: 'failed', cause: line };
}
