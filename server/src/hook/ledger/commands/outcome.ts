import { isCheck, isOwnCheck, isProve, scriptPathOf } from '../../../tools/index.ts';
import type { Outcome } from '../step.ts';
import { failureToStart, outcomeOfCheck } from './check-outcome.ts';
import { type Execution, firstFailureSign, otherChecks } from './execution.ts';
import { isSoleSuspect } from './exit-status.ts';
import { ledToProof, outcomeOfProof } from './proof-outcome.ts';
import { summaryOfTests } from './summary.ts';

const GATE_DOUBT_CODES = [1, 3, 4];
const GATE_DOUBT = /^(?:UNVERIFIED|FAIL_CONSTANT)\b/m;
const COMMIT_MADE = /^\[[^\n]+ [\da-f]{7,}\]|^(?:\* \[new branch\]|[\da-f]{7,}\.\.[\da-f]{7,}) /m;

/** How one command of a line went. */
export function outcomeOf(onLine: Execution): Outcome {
  const execution = ledToProof(onLine) ? { ...onLine, status: { code: 0, suspects: [] } } : onLine;
  const { purpose, result, sign } = execution;
  if (result.ending === 'refused') return { state: 'void', cause: 'it was not allowed to run' };
  if (result.ending === 'awaited' && purpose.kind !== 'commit') return { state: 'unknown' };
  switch (purpose.kind) {
    case 'commit':
      return outcomeOfHooks(execution);
    case 'ci':
      return outcomeOfCi(execution);
    case 'log':
      return { state: sign('watcher_passed') ? 'passed' : 'void' };
    case 'execution':
    case 'probe':
      return outcomeOfProgram(execution);
    case 'gate':
      return isProve(purpose) ? outcomeOfProof(execution) : (doubtOfGate(execution) ?? outcomeOfCheck(execution));
    case 'suite': {
      const outcome = outcomeOfCheck(execution);
      const isOwn =
        outcome.state === 'failed' &&
        !outcome.about &&
        purpose.isGuess &&
        isOwnCheck(scriptPathOf(execution.command, purpose), execution.packs);
      return isOwn ? { ...outcome, isOwnCheck: true } : outcome;
    }
    default:
      return isCheck(purpose.kind) ? outcomeOfCheck(execution) : { state: 'unknown' };
  }
}

export function exitFailureOf({ command, line, status, result, output }: Execution): string | undefined {
  const isOwn = line.length === 1 ? Boolean(status?.code) : isSoleSuspect(command, status?.suspects);
  return isOwn ? output.split('\n').at(-1) || `exit code ${result.exitCode ?? 1}` : undefined;
}

/** A program may be meant to exit with an error, so only a crash or a test runner's summary counts against it. */
function outcomeOfProgram(execution: Execution): Outcome {
  const { purpose, status, sign } = execution;
  if (status?.code === 0) return summaryOfTests(execution) ?? { state: 'passed' };
  const notStarted = failureToStart(execution);
  if (notStarted) return notStarted;
  if (otherChecks(execution).length > 0) return { state: 'unknown' };

  const failedTests = purpose.kind === 'execution' ? sign('tests_failed') : undefined;
  if (failedTests && !execution.changesCode) return { state: 'failed', cause: failedTests.line, about: 'test' };
  const crash = status && (sign('crash') ?? firstFailureSign(execution));
  const own = failureOfOwnCheck(execution);
  if (own) return { ...own, cause: crash?.line ?? own.cause };
  return crash ? { state: 'failed', cause: crash.line } : (summaryOfTests(execution) ?? { state: 'unknown' });
}

/** A script of the project that is there to check something, such as `scripts/compare-totals.mjs`, fails by its status. */
function failureOfOwnCheck(execution: Execution): Outcome | undefined {
  const { command, purpose, status, output, sign, packs } = execution;
  if (purpose.kind !== 'execution' || !isOwnCheck(scriptPathOf(command, purpose), packs)) return undefined;
  const hasFailed = status ? isSoleSuspect(command, status.suspects) : sign('failed_test');
  const cause = sign('failed_test')?.line ?? (output.split('\n').at(-1) || `exit code ${status?.code ?? 1}`);
  return hasFailed ? { state: 'failed', cause, isOwnCheck: true } : undefined;
}

/** A commit is a check only as far as its hooks show in the output. */
function outcomeOfHooks(execution: Execution): Outcome {
  const { output, result, sign } = execution;
  if (otherChecks(execution).length > 0) return { state: 'void' };
  if (!COMMIT_MADE.test(output) && (result.exitCode || sign('run_failed'))) {
    const failure = firstFailureSign(execution) ?? sign('run_failed');
    return failure ? { state: 'failed', cause: failure.line } : { state: 'void' };
  }
  if (sign('tests_passed')) return { state: 'passed', about: 'test' };
  return { state: sign('hook_passed') ? 'passed' : 'void' };
}

function outcomeOfCi({ sign }: Execution): Outcome {
  const failure = sign('ci_failed');
  if (failure) return { state: 'failed', cause: failure.line };
  return sign('ci_pending') && !sign('ci_passed')
    ? { state: 'void', cause: 'CI had not finished' }
    : { state: 'unknown' };
}

function doubtOfGate({ status, output }: Execution): Outcome | undefined {
  const isInDoubt = status ? GATE_DOUBT_CODES.includes(status.code) : GATE_DOUBT.test(output);
  return isInDoubt ? { state: 'void', cause: 'it proved nothing' } : undefined;
}
