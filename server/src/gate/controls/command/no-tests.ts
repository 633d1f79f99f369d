import type { Packs } from '../../../packs/index.ts';
import { redirectedFiles } from '../../../shell/index.ts';
import { quote } from '../../../system/index.ts';
import {
  checksSomething,
  findNoTestsLine,
  isOutputCut,
  isTest,
  plainLines,
  type TraceStep,
} from '../../../tools/index.ts';
import type { Control } from '../../result.ts';
import { isInverted } from './absence.ts';
import type { CheckAnalysis } from './analysis.ts';

/** Asks only that the tests build or load, or runs benchmarks or fuzzing in their place. */
const MEANS_TO_RUN_NONE = /^--?(co|collect-only|no-run|list.*|dry-run|bench.*|fuzz.*|c)$|(^|=)\^\$$/;

/** The verdict on a test command whose real run executed no test. It would still fail on a syntax error. */
export function judgeRunWithoutTests(
  { check, trace, project: { packs } }: CheckAnalysis,
  output: string,
): Control | undefined {
  const runs = trace.steps.filter((step) => isTestRun(step, packs));
  if (runs.length === 0 || isInverted(trace, check.expectExit) || runs.some(hidesOrSkipsTests)) return undefined;
  const sign = findNoTestsLine(
    plainLines(output),
    runs.map(({ command }) => command),
    packs,
  );
  if (sign === undefined) return undefined;

  const strategy = 'no_tests';
  const detail = `it executes no test: its output says ${quote(sign)}`;
  return trace.steps.some((step) => !runs.includes(step) && checksSomething(step))
    ? { outcome: 'weak', strategy, detail: `${detail}; only its other steps can fail` }
    : { outcome: 'survived', strategy, detail, mutatedState: 'verified' };
}

function isTestRun({ use, kind, scripts }: TraceStep, packs: Packs): boolean {
  return use === 'tests' || (use === 'script' && (kind === 'test' || scripts.some((path) => isTest(path, packs))));
}

function hidesOrSkipsTests({ args, command }: TraceStep): boolean {
  return (
    args.some(({ value }) => MEANS_TO_RUN_NONE.test(value)) ||
    isOutputCut(command) ||
    redirectedFiles(command, 'written').length > 0
  );
}
