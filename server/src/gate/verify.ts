import { describeControl } from './summary.ts';
import { relative, sep } from 'node:path';
import { loadProjectPacks } from '../packs/index.ts';
import { type Environment, paced, realPathOf, sweepScratchFolders } from '../system/index.ts';
import { maskFor } from './checks/command.ts';
import { secretsInEnv } from './checks/environment.ts';
import { evaluate } from './checks/evaluate.ts';
import type { CheckContext } from './checks/evaluation.ts';
import { describeFailedTests } from './checks/failed-tests.ts';
import { KeptOutput } from './checks/kept-output.ts';
import type { PassedCheck } from './controls/command/schedule.ts';
import { runControls } from './controls/controls.ts';
import type { CheckResult, Control, Evaluation, ExitCode, Verification, VerifyProgress } from './result.ts';
import type { Check } from './spec/check.ts';

export const DEFAULT_CONTROL_BUDGET_SECONDS = 900;

/** A loaded spec is one of these. */
interface Checklist {
  readonly root: string;
  /** The spec's own file. */
  readonly path?: string;
  readonly checks: readonly (Check & { readonly index: number; readonly line?: number })[];
}

export interface VerifyOptions {
  readonly env: Environment;
  /** The `index` of each check to run. All run by default. */
  readonly selection?: readonly number[];
  readonly strict?: boolean;
  readonly controls?: boolean;
  /** Whether catches are recalled from earlier runs. */
  readonly cache?: boolean;
  readonly controlBudgetSeconds?: number;
  /** The user's consent to run controls in a plain copy where there is no sandbox. */
  readonly unconfined?: boolean;
  /** An abort ends what is running, removes the scratch folder and then throws. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: VerifyProgress) => void;
}

interface Evaluated {
  readonly check: Checklist['checks'][number];
  readonly evaluation: Evaluation;
  readonly durationMs: number;
  readonly output: string | undefined;
}

/** Runs each check once in the real project, and then a negative control for each that passed. */
export async function verify(checklist: Checklist, options: VerifyOptions): Promise<Verification> {
  const { root, path, checks } = checklist;
  const { env, signal, onProgress, selection, strict = false, controls = true, cache = true } = options;
  sweepScratchFolders();
  const selected = selection ? checks.filter(({ index }) => selection.includes(index)) : checks;
  const secrets = secretsInEnv(checks, root, env);
  const results: CheckResult[] = [];
  const passed: PassedCheck[] = [];

  for await (const check of paced(selected, signal)) {
    const evaluated = await runCheck(check, { root, secrets }, options);
    const { index, name } = check;
    const onVerdict = (control: Control) => {
      const detail = check.type === 'command' ? maskFor(check, { env, secrets }, control.detail) : control.detail;
      const result = resultOf(evaluated, { ...control, detail });
      results.push(result);
      onProgress?.({ kind: 'finished', index, name, result });
    };
    const onStep = (step: string) => onProgress?.({ kind: 'control', index, name, step });
    const detail = whySkipped(evaluated, controls);
    if (detail) onVerdict({ outcome: 'skipped', strategy: 'none', detail });
    else passed.push({ ...evaluated, onStep, onVerdict });
  }

  const budgetMs = (options.controlBudgetSeconds ?? DEFAULT_CONTROL_BUDGET_SECONDS) * 1000;
  const specPath = path && relative(root, realPathOf(path) ?? path).replaceAll(sep, '/');
  await runControls(passed, {
    packs: loadProjectPacks(env, root),
    root,
    specPath,
    env,
    signal,
    cache,
    budgetMs,
    unconfined: options.unconfined === true,
  });
  return {
    results: results.sort((a, b) => a.index - b.index),
    exitCode: exitCodeOf(results, strict),
    strict,
    controls,
    unselectedCount: checks.length - selected.length,
  };
}

async function runCheck(
  check: Evaluated['check'],
  context: Pick<CheckContext, 'root' | 'secrets'>,
  options: VerifyOptions,
): Promise<Evaluated> {
  const { env, signal, onProgress } = options;
  const { index, name } = check;
  onProgress?.({ kind: 'started', index, name });
  const output = new KeptOutput();
  const onOutput = (text: string) => {
    output.add(text);
    onProgress?.({ kind: 'output', index, name, text });
  };
  const start = performance.now();
  const evaluated = await evaluate(check, { ...context, env, signal, onOutput });
  const durationMs = performance.now() - start;
  const evaluation = withFailedTests(check, evaluated, output, { ...context, env });
  onProgress?.({ kind: 'evaluated', index, name, evaluation });
  return { check, evaluation, durationMs, output: output.whole };
}

function withFailedTests(check: Check, evaluation: Evaluation, output: KeptOutput, context: CheckContext): Evaluation {
  if (check.type !== 'command' || check.expectExit !== 0 || evaluation.state !== 'failed') return evaluation;
  const packs = loadProjectPacks(context.env, context.root);
  const failed = describeFailedTests(output, packs, (text) => maskFor(check, context, text));
  return failed === undefined ? evaluation : { ...evaluation, detail: `${failed} (${evaluation.detail})` };
}

function whySkipped({ check, evaluation }: Evaluated, controls: boolean): string | undefined {
  if (evaluation.state !== 'verified') return 'only a check that passes needs a control';
  if (!controls) return 'controls are turned off for this run';
  return check.control ? undefined : 'the check has "control: false"';
}

function resultOf({ check, evaluation, durationMs }: Evaluated, control: Control): CheckResult {
  const { index, name, line = 1 } = check;
  const verdict = control.outcome === 'survived' ? 'fail_constant' : evaluation.state;
  const detail = verdict === 'fail_constant' ? describeControl(control) : evaluation.detail;
  return { index, name, line, verdict, detail, evaluation, control, durationMs };
}

function exitCodeOf(results: readonly CheckResult[], strict: boolean): ExitCode {
  const found = new Set(results.flatMap(({ verdict, control }) => [verdict, control.outcome]));
  if (found.has('fail_constant') || (strict && found.has('weak'))) return 4;
  if (found.has('failed')) return 2;
  return found.has('unverified') || (strict && found.has('inconclusive')) ? 3 : 0;
}
