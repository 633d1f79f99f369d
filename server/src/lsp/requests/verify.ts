import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import {
  type CheckResult,
  describeControl,
  runGate,
  type Spec,
  stampsOf,
  secretsInEnv,
  summarizeControls,
  TAIL_CODE_POINTS,
  type VerifyProgress,
} from '../../gate/index.ts';
import { maskOutput } from '../../guard/index.ts';
import { asString, MEGABYTE, printable } from '../../system/index.ts';
import type { ReportedCheck, VerifyStep } from '../protocol.ts';
import type { Job } from './handler.ts';

// The editor keeps whatever it is sent, and a command may print without end.
const STREAM_LIMIT = MEGABYTE;
const STREAM_CUT = '\n[Only the first megabyte is shown here. A result keeps the end of the output.]\n';

export const verifySpec: Job<'truthgate/verify'> = async ({ path, only, unconfined }, { env, signal, onProgress }) => {
  let streamed = 0;
  let namedPaths = new Map<number, string[]>();
  let secrets: string[] = [];

  function stepOf(progress: VerifyProgress): VerifyStep | undefined {
    const check = { index: progress.index, name: printable(progress.name) };
    switch (progress.kind) {
      case 'started':
        streamed = 0;
        return { ...check, kind: 'started' };
      case 'evaluated':
        return { ...check, kind: 'evaluated', named: stampsOf(namedPaths.get(progress.index) ?? []) };
      case 'output':
        if (streamed > STREAM_LIMIT) return undefined;
        streamed += progress.text.length;
        return {
          ...check,
          kind: 'output',
          text: maskOutput(progress.text, env, secrets) + (streamed > STREAM_LIMIT ? STREAM_CUT : ''),
        };
      case 'control':
        return { ...check, kind: 'control', step: progress.step };
      case 'finished':
        return { ...check, kind: 'finished', result: resultOf(progress.result) };
    }
  }

  const { verification, receipt } = await runGate(path, {
    env,
    signal,
    selection: only,
    unconfined,
    onLoaded: (spec) => {
      namedPaths = pathsOfChecks(spec);
      secrets = secretsInEnv(spec.checks, spec.root, env);
    },
    onProgress: (progress) => {
      const step = stepOf(progress);
      if (step) onProgress(step);
    },
  });
  return {
    needsConsent: verification.results.some(({ control }) => control.needsConsent),
    notes: [`Controls: ${summarizeControls(verification)}`, ...(receipt?.warning ? [receipt.warning] : [])],
  };
};

function pathsOfChecks({ root, checks }: Spec): Map<number, string[]> {
  return new Map(checks.map((check) => [check.index, 'path' in check ? [resolve(root, check.path)] : []]));
}

function resultOf({ verdict, detail, evaluation, control, durationMs }: CheckResult): ReportedCheck {
  const details = [detail, ...(verdict === 'verified' ? [describeControl(control)] : [])];
  return {
    verdict,
    control: control.outcome,
    detail: details.map(printable).join('\n'),
    outputTail: outputTailOf(evaluation),
    durationMs,
  };
}

export function outputTailOf({ evidence }: CheckResult['evaluation']): string {
  const tails = [evidence.stdout_tail, evidence.stderr_tail].map((tail) => asString(tail) ?? '');
  // A tail that was cut starts in the middle of a line.
  const whole = tails.map((tail) => (tail.length < TAIL_CODE_POINTS ? tail : tail.replace(/^.*\n(?=.)/, '…\n')));
  return stripVTControlCharacters(whole.join(''));
}
