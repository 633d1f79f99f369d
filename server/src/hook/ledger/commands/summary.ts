import { findIn, findNoPassLine, isOutputCut, keepsLine, toolText } from '../../../tools/index.ts';
import type { Outcome } from '../step.ts';
import { type Execution, isUncut, lineCount, otherChecks } from './execution.ts';

const EVERY_WORKSPACE = /^npm .*(?:--workspaces|-ws)\b/;
/** Such a count has a line of its own, and so has that of the failures. */
const PASSES_ALONE = /\bpass(?=(?:ing)?\b|ed \([\d.]+(?:m?s|m)\))/;

/** A pass, or a run of no tests, as far as the runner's summary tells. It does not look for failures. */
export function summaryOfTests(execution: Execution): Outcome | undefined {
  const { command, purpose, filter, output, sign, packs } = execution;
  const isWhole = !isOutputCut(command) || (isUncut(execution) && filter.searches.length === 0);
  const ranNone = purpose.kind === 'test' && findNoPassLine(output, command, isWhole, packs);
  if (ranNone) return { state: 'void', cause: 'it ran no test' };
  const pass = sign('tests_passed');
  if (!pass || (!isWhole && mayHideFailure(pass.line, execution))) return undefined;
  return { state: 'passed', about: 'test', partial: !isWhole && sign('part_summary') !== undefined };
}

/** Whether its options, or those in its script, tell the runner to execute no test. */
export function isDryRun({ command, purpose, script, packs }: Execution): boolean {
  if (purpose.kind !== 'test') return false;
  const isListed = (each: typeof command) => findIn(packs, 'dry_run_command', toolText(each, packs)) !== undefined;
  const checks = script()?.checks ?? [];
  return isListed(command) || (checks.length > 0 && checks.every(isListed));
}

/** After a failure, npm goes on to the next workspace, and it does not sum up. */
export function losesWorkspaces(execution: Execution): boolean {
  const { command, filter, packs } = execution;
  return !filter.isOpaque && !isUncut(execution) && EVERY_WORKSPACE.test(toolText(command, packs));
}

/** Whether the filters show a pass, and would have dropped a failure of the same run. */
function mayHideFailure(pass: string, execution: Execution): boolean {
  const { status, filter, printed, sign } = execution;
  if (status?.code === 0 || filter.isOpaque) return false;
  if (lineCount(printed) === filter.head && sign('part_summary') && otherChecks(execution).length === 0) return true;
  if (losesWorkspaces(execution)) return true;
  if (!PASSES_ALONE.test(pass)) return false;
  if (filter.tail === 1) return true;
  const line = printed.split('\n').find((each) => each.includes(pass)) ?? pass;
  return keepsLine(filter, line) && !keepsLine(filter, line.replace(PASSES_ALONE, 'fail'));
}
