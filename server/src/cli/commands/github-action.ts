import { currentProject } from '../input.ts';
import { rmSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { calibrate } from '../../calibration/index.ts';
import { countControls, DEFAULT_LOG, reportOf, runGate, type Verification } from '../../gate/index.ts';
import { type Environment, messageOf, quote, UserError } from '../../system/index.ts';
import { calibrationText } from '../calibration-text.ts';
import { checkAnnotations, GithubRunner } from '../github/runner.ts';
import { reportSummary, verificationSummary } from '../github/summary.ts';
import { interruptibly } from '../interrupt.ts';
import { closingLines, headerLine, resultLines } from '../verify-text.ts';

interface WorkflowStep {
  readonly env: Environment;
  readonly signal: AbortSignal;
  readonly runner: GithubRunner;
}

/** The inputs of action.yml. */
type ActionInputs = ReturnType<typeof readInputs>;

const VERDICT_FILE = 'verdict.json';

/** Only scripts/action.js calls this. What users rely on is action.yml. */
export function addGithubActionCommand(program: Command): void {
  program.command('github-action', { hidden: true }).action(() => interruptibly(runAction));
}

/** One step of a workflow: verify, and then calibrate if samples are given. Returns the step's exit code. */
async function runAction(signal: AbortSignal): Promise<number> {
  const { env } = process;
  const step = { env, signal, runner: new GithubRunner(env) };
  let verifyCode = 1;
  try {
    // The verdict of an earlier step must not be taken for this one's.
    rmSync(VERDICT_FILE, { force: true });
    const inputs = readInputs(env);
    const verification = await verifyStep(inputs, step);
    verifyCode = verification.exitCode;
    const isTolerated = verifyCode === 3 && allowsUnverified(verification, inputs);
    if (isTolerated) step.runner.annotate('warning', 'Some checks are unverified, which fail-on-unverified lets pass.');
    const calibrateCode = inputs.samples === undefined ? 0 : await calibrateStep(inputs.samples, step);
    return (isTolerated ? 0 : verifyCode) || calibrateCode;
  } catch (error) {
    signal.throwIfAborted();
    step.runner.annotate('error', messageOf(error));
    step.runner.summarize(reportSummary('Truthgate could not finish', messageOf(error)));
    return 1;
  } finally {
    step.runner.finish();
    step.runner.setOutput('exit-code', verifyCode);
  }
}

async function verifyStep(inputs: ActionInputs, { env, signal, runner }: WorkflowStep): Promise<Verification> {
  const { spec, verification, receipt } = await runGate(inputs.spec, {
    env,
    signal,
    strict: inputs.strict,
    unconfined: isThrowaway(env),
    receipt: inputs.receipt,
    anchor: inputs.anchor,
    outputs: [VERDICT_FILE],
    onLoaded: (loaded) => runner.log([headerLine(loaded)]),
    onVerified: ({ results }) => runner.log(results.flatMap((result) => resultLines(result, true))),
  });
  runner.log(closingLines(verification, receipt?.path));
  runner.annotateChecks(checkAnnotations(spec.path, verification, env));
  if (receipt?.warning) runner.annotate('warning', receipt.warning);
  runner.summarize(verificationSummary(spec.path, verification));
  writeFileSync(VERDICT_FILE, `${JSON.stringify(reportOf(spec, verification), null, 2)}\n`);
  return verification;
}

/** GitHub discards its own machines after a job. A workflow cannot set this variable. */
function isThrowaway(env: Environment): boolean {
  return env.RUNNER_ENVIRONMENT === 'github-hosted';
}

/** Under `strict`, exit code 3 can also stand for an inconclusive control, which `fail-on-unverified` does not excuse. */
function allowsUnverified({ results }: Verification, { failOnUnverified, strict }: ActionInputs): boolean {
  return !failOnUnverified && !(strict && countControls(results).inconclusive > 0);
}

async function calibrateStep(path: string, { env, signal, runner }: WorkflowStep): Promise<number> {
  const calibration = await calibrate(path, { ...currentProject(), signal, unconfined: isThrowaway(env) });
  const report = calibrationText(calibration);
  runner.log([report]);
  runner.summarize(reportSummary('Truthgate calibration', report));
  if (calibration.distrust.length === 0) return 0;
  runner.annotate('error', `${path} shows verdicts that are not to be trusted: ${calibration.distrust.join('; ')}`);
  return 2;
}

function readInputs(env: Environment) {
  const text = (name: string) => env[`INPUT_${name.toUpperCase()}`]?.trim() || undefined;
  const receipt = text('receipt') ?? DEFAULT_LOG;
  return {
    spec: text('spec') ?? 'truthgate.yaml',
    samples: text('calibrate-samples'),
    receipt: receipt !== 'none' && receipt,
    anchor: text('write-anchor'),
    failOnUnverified: asSwitch('fail-on-unverified', text('fail-on-unverified') ?? 'true'),
    strict: asSwitch('strict', text('strict') ?? 'false'),
  };
}

/** A typo must not be read as "false", which would weaken the gate silently. */
function asSwitch(name: string, value: string): boolean {
  if (/^(?:true|yes|on)$/i.test(value)) return true;
  if (/^(?:false|no|off)$/i.test(value)) return false;
  throw new UserError(`the input ${name} takes true or false, not ${quote(value)}`);
}
