import type { CheckResult, Verification } from './result.ts';
import type { Spec } from './spec/load.ts';
import { countControls } from './summary.ts';

const CONFIDENCE = { verified: 1, failed: 0, unverified: null };

/** A run as `verify --json` prints it. The Python truthgate's fields keep their names and meanings. */
export function reportOf(spec: Spec, verification: Verification) {
  const { results, exitCode, strict, controls, unselectedCount } = verification;
  return {
    spec: spec.path.replace(/(?<=^|\/)(\.\/+)+/g, '').replace(/\/{2,}/g, '/'),
    exit_code: exitCode,
    checks: results.map(recordOfCheck),
    controls: results.map(controlOf),
    summary: countControls(results),
    ...(strict && { strict }),
    ...(!controls && { no_controls: true }),
    ...(unselectedCount > 0 && { only: results.map(({ name }) => name) }),
  };
}

/** A run as its receipt stores it. */
export function recordOf(spec: Spec, verification: Verification) {
  const constant = verification.results.filter(({ verdict }) => verdict === 'fail_constant');
  const constantFindings = constant.map(({ name, index, control }) => ({
    name,
    strategy: control.strategy,
    detail: control.detail,
    original_verdict: 'verified',
    mutated_verdict: control.mutatedState ?? null,
    index: spec.checks.findIndex((check) => check.index === index),
  }));
  return { ...reportOf(spec, verification), command: 'verify', constant_findings: constantFindings };
}

export function recordOfCheck({ name, verdict, detail, evaluation, control }: CheckResult) {
  const reported = {
    reported_verdict: evaluation.state,
    reported_detail: evaluation.detail,
    constant_control: control.strategy,
  };
  return {
    name,
    verdict,
    confidence: CONFIDENCE[evaluation.state],
    detail,
    evidence: { ...evaluation.evidence, ...(verdict === 'fail_constant' && reported) },
  };
}

function controlOf({ name, control }: CheckResult) {
  return {
    name,
    outcome: control.outcome,
    strategy: control.strategy,
    detail: control.detail,
    mutated_verdict: control.mutatedState ?? null,
    confinement: control.confinement ?? null,
    ...(control.noticed !== undefined && { noticed: control.noticed }),
    ...(control.failingText !== undefined && { failing_text: control.failingText }),
    ...(control.remembered && { remembered: true }),
  };
}
