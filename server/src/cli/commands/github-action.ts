import { currentProject } from '../input.ts';
import { rmSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { calibrate } from '../../calibration/index.ts';
import { countControls, reportOf, runGate } from '../../gate/index.ts';
import { countOutcomes, reportOfProof } from '../../prove/index.ts';
import { messageOf } from '../../system/index.ts';
import { calibrationText } from '../calibration-text.ts';
import { type ActionInputs, readInputs } from '../github/inputs.ts';
import { proveStep } from '../github/prove-step.ts';
import { checkAnnotations, GithubRunner } from '../github/runner.ts';
import { isThrowaway, runOptionsOf, VERDICT_FILE, type WorkflowStep } from '../github/step.ts';
import { reportSummary, verificationSummary } from '../github/summary.ts';
import { interruptibly } from '../interrupt.ts';
import { closingLines, headerLine, resultLines } from '../verify-text.ts';

/** Only scripts/action.js calls this. What users rely on is action.yml. */
export function addGithubActionCommand(program: Command): void {
  program.command('github-action', { hidden: true }).action(() => interruptibly(runAction));
}

/** One step of a workflow: verify, and then prove and calibrate if asked to. Returns the step's exit code. */
async function runAction(signal: AbortSignal): Promise<number> {
  const { env } = process;
  const step = { env, signal, runner: new GithubRunner(env) };
  const outputs: Record<string, number> = { 'exit-code': 1 };
  try {
    // The verdict of an earlier step must not be taken for this one's.
    rmSync(VERDICT_FILE, { force: true });
    const inputs = readInputs(env);
    const { spec, verification } = await verifyStep(inputs, step);
    const report = reportOf(spec, verification);
    writeVerdict(report);
    outputs['exit-code'] = verification.exitCode;
    const results = [{ code: verification.exitCode, inconclusive: countControls(verification.results).inconclusive }];

    if (inputs.prove) {
      outputs['prove-exit-code'] = 1;
      const proof = await proveStep(spec.root, inputs, step);
      writeVerdict({ ...report, prove: reportOfProof(proof) });
      outputs['prove-exit-code'] = proof.exitCode;
      results.push({ code: proof.exitCode, inconclusive: countOutcomes(proof).inconclusive });
    }
    const code = exitCodeOf(results, inputs, step);
    const calibrateCode = inputs.samples === undefined ? 0 : await calibrateStep(inputs.samples, step);
    return code || calibrateCode;
  } catch (error) {
    signal.throwIfAborted();
    step.runner.annotate('error', messageOf(error));
    step.runner.summarize(reportSummary('Truthgate could not finish', messageOf(error)));
    return 1;
  } finally {
    step.runner.finish();
    for (const [name, code] of Object.entries(outputs)) step.runner.setOutput(name, code);
  }
}

async function verifyStep(inputs: ActionInputs, step: WorkflowStep) {
  const { env, runner } = step;
  const { spec, verification, receipt } = await runGate(inputs.spec, {
    ...runOptionsOf(inputs, step),
    onLoaded: (loaded) => runner.log([headerLine(loaded)]),
    onVerified: ({ results }) => runner.log(results.flatMap((result) => resultLines(result, true))),
  });
  runner.log(closingLines(verification, receipt?.path));
  runner.annotateLines(checkAnnotations(spec.path, verification, env));
  if (receipt?.warning) runner.annotate('warning', receipt.warning);
  runner.summarize(verificationSummary(spec.path, verification));
  return { spec, verification };
}

function writeVerdict(report: object): void {
  writeFileSync(VERDICT_FILE, `${JSON.stringify(report, null, 2)}\n`);
}

/** Under `strict`, exit code 3 can also stand for an inconclusive control or range, which `fail-on-unverified` does not excuse. */
function exitCodeOf(
  results: readonly { code: number; inconclusive: number }[],
  { failOnUnverified, strict }: ActionInputs,
  { runner }: WorkflowStep,
): number {
  const tolerated = results.filter(
    ({ code, inconclusive }) => code === 3 && !failOnUnverified && !(strict && inconclusive > 0),
  );
  if (tolerated.length > 0)
    runner.annotate('warning', 'Some checks are unverified, which fail-on-unverified lets pass.');
  return results.find((result) => result.code !== 0 && !tolerated.includes(result))?.code ?? 0;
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
