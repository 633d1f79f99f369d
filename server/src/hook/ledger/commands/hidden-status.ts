// What a check's output tells when the line hides its exit status and no summary of tests is left.
import type { RunnerSection } from '../../../packs/index.ts';
import { errorsOf, findAllIn, findLine, isOutputCut, keepsLine, toolText } from '../../../tools/index.ts';
import type { Outcome } from '../step.ts';
import { type Execution, firstFailureSign, isUncut, otherChecks } from './execution.ts';
import { losesWorkspaces } from './summary.ts';

/** For a tool that no pack describes. */
const USUAL_FAILURES = ['FAIL', 'FAILED', '1 failed', '1 failing', 'not ok 1'];
const USUAL_ERRORS = ['error: ', 'Error: ', 'ERROR'];
const TYPE_ERROR = 'a.ts(1,1): error TS2322: ';
const USUAL_PASSES = ['ok  \tshop\t0.1s', '1 passed', 'Tasks:    1 successful'];
/** What npm, Bun and mise print before a script, and what npm prints of itself. */
const BANNER = /^(?:[>$] |npm (?:notice|warn))/;
const COMPLAINT = /^(?!.*\s0\b)(?:\S+: )?\W*(?:err|fatal|panic|fail)|no such file|cannot |not found|does not contain/i;
const FEWEST_LAST_LINES = 3;

/** The end of the report of a failed test. A run that passes ends with its summary, never with a stack trace. */
export function failureAtEnd({ purpose, status, filter, others, output, packs }: Execution): Outcome | undefined {
  if (purpose.kind !== 'test' || status || !keepsEnd(filter) || others.size > 0) return undefined;
  const last = output.split('\n').findLast((line) => /\w/.test(line) && !BANNER.test(line));
  const detail = findLine(packs, 'failure_detail', last ?? '');
  return detail && { state: 'failed', cause: detail.line };
}

/** `tsc | grep -c error` printed more than zero. */
export function failureCounted({ filter, output, others }: Execution): Outcome | undefined {
  const isKept = (line: string) => keepsLine(filter, line);
  const countsFailures =
    filter.counts &&
    !filter.isOpaque &&
    !USUAL_PASSES.some(isKept) &&
    [...USUAL_FAILURES, ...USUAL_ERRORS, TYPE_ERROR].some(isKept);
  return countsFailures && others.size === 0 && /^[1-9]\d*$/.test(output)
    ? { state: 'failed', cause: `${output} lines of failure` }
    : undefined;
}

/** A line that only a pass prints, or no failure where the filters would have let one through. */
export function isSeenToPass(execution: Execution): boolean {
  const { command, purpose, result, filter, sign } = execution;
  if (sign('run_failed') || firstFailureSign(execution) || losesWorkspaces(execution)) return false;
  if (purpose.kind === 'lint' && sumsUpLint(execution)) return true;
  // A filter by name may have left no test in the parts that are not shown either.
  if (purpose.kind === 'test' && sign('none_passed')) return false;
  if (sign('run_passed') && otherChecks(execution).length === 0) return true;

  // `grep` exits with 1 when it finds nothing.
  const mostCode = filter.searches.length > 0 ? 1 : 0;
  const hasEnded = ['exited', 'unclear'].includes(result.ending) && (result.exitCode ?? 0) <= mostCode;
  const hasRun = command.joinedBy !== '||' && command.within.every((each) => each === 'piped' || each === 'subshell');
  return hasEnded && hasRun && !result.isOutputLost && errorsOf(command) !== 'away' && showsNoFailure(execution);
}

/** Each linter whose output was cut needs a line of its own. */
function sumsUpLint({ command, others, output, packs }: Execution): boolean {
  const rivals = [...others].flatMap(([other, { kind }]) => (kind === 'lint' ? other : []));
  const unseen = isOutputCut(command) ? rivals.filter(isOutputCut) : rivals;
  return findAllIn(packs, 'lint_passed', output).length > unseen.length;
}

function showsNoFailure(execution: Execution): boolean {
  const { purpose, filter, output } = execution;
  if (filter.isOpaque || (filter.counts && output !== '0')) return false;
  const lines = filter.counts ? [] : output.split('\n').filter((line) => line !== '' && !BANNER.test(line));
  if (lines.some((line) => COMPLAINT.test(line))) return false;
  const isKept = (line: string) => keepsLine(filter, line);
  // A search that asks for the summary too, and finds none, has not seen the run end.
  if (filter.searches.some(({ isInverted }) => !isInverted) && USUAL_PASSES.some(isKept)) return false;

  const reports = entriesFor('failure_lines_command', execution);
  if (!reports) {
    const usual = purpose.kind === 'test' ? USUAL_FAILURES : [...USUAL_ERRORS, ...USUAL_FAILURES];
    return lines.length === 0 && isUncut(execution) && usual.some(isKept);
  }
  if (!reports.every((printed) => printed.some(isKept))) return false;
  const showsEnd = keepsEnd(filter) && filter.tail >= FEWEST_LAST_LINES;
  return isUncut(execution) || (showsEnd && entriesFor('failure_last_command', execution) !== undefined);
}

function keepsEnd({ head, searches }: Execution['filter']): boolean {
  return head === Infinity && searches.length === 0;
}

/** For each tool that it runs, the `# prints:` lines of a section. Undefined unless the section lists them all. */
function entriesFor(section: RunnerSection, { command, script, packs }: Execution): (readonly string[])[] | undefined {
  const own = findAllIn(packs, section, toolText(command, packs));
  const inner = (script()?.checks ?? []).map((check) => findAllIn(packs, section, toolText(check, packs)));
  const tools = inner.length > 0 ? inner.map((hits) => (hits.length > 0 ? hits : own)) : [own];
  if (tools.some((hits) => hits.length === 0)) return undefined;
  return tools.map((hits) => hits.flatMap(({ entry }) => entry.prints ?? []));
}
