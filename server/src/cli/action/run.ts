import { rmSync, writeFileSync } from 'node:fs';
import { calibrate } from '../../calibration/index.ts';
import { countControls, reportOf, runGate, type Verification } from '../../gate/index.ts';
import { type Environment, messageOf } from '../../system/index.ts';
import { calibrationText } from '../measure/calibration-text.ts';
import { annotationsOf } from '../verify/annotations.ts';
import { closingLines, headerLine, resultLines } from '../verify/text.ts';
import { type ActionInputs, readInputs } from './inputs.ts';
import { GithubRunner } from './runner.ts';
import { reportSummary, verificationSummary } from './summary.ts';

const VERDICT_FILE = 'verdict.json';

interface ActionContext {
  readonly env: Environment;
  readonly signal: AbortSignal;
  readonly runner: GithubRunner;
}

/** One step of a workflow: verify, and then calibrate if samples are given. Returns the step's exit code. */
export async function runAction(env: Environment, signal: AbortSignal): Promise<number> {
  const step = { env, signal, runner: new GithubRunner(env) };
  let verifyCode = 1;
  try {
    // The verdict of an earlier step must not be taken for this one's.
    rmSync(VERDICT_FILE, { force: true });
    const inputs = readInputs(env);
    const verification = await verifyStep(inputs, step);
    verifyCode = verification.exitCode;
    const isTolerated = verifyCode === 3 && toleratesDoubt(verification, inputs);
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

async function verifyStep(inputs: ActionInputs, { env, signal, runner }: ActionContext): Promise<Verification> {
  const { spec, verification, receipt } = await runGate(inputs.spec, {
    env,
    signal,
    strict: inputs.strict,
    unconfined: isThrowaway(env),
    receipt: inputs.receipt,
    anchor: inputs.anchor,
    onLoaded: (loaded) => runner.log([headerLine(loaded)]),
    onVerified: ({ results }) => runner.log(results.flatMap((result) => resultLines(result, true))),
  });
  runner.log(closingLines(verification, receipt?.path));
  runner.annotateChecks(annotationsOf(spec, verification, env));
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
function toleratesDoubt({ results }: Verification, { failOnUnverified, strict }: ActionInputs): boolean {
  return !failOnUnverified && !(strict && countControls(results).inconclusive > 0);
}

async function calibrateStep(path: string, { env, signal, runner }: ActionContext): Promise<number> {
  const calibration = await calibrate(path, {
    env,
    signal,
    projectFolder: process.cwd(),
    unconfined: isThrowaway(env),
  });
  const report = calibrationText(calibration);
  runner.log([report]);
  runner.summarize(reportSummary('Truthgate calibration', report));
  if (calibration.distrust.length === 0) return 0;
  runner.annotate('error', `${path} shows verdicts that are not to be trusted: ${calibration.distrust.join('; ')}`);
  return 2;
}
