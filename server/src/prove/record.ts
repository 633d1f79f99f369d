import { recordOfCheck } from '../gate/index.ts';
import type { Proof } from './result.ts';
import { countOutcomes } from './summary.ts';

/** A proof as `prove --json` prints it. */
export function reportOfProof(proof: Proof) {
  const { base, exitCode, changes, weakened, changedExpectations, waivers, notes, strict } = proof;
  return {
    base,
    exit_code: exitCode,
    checks: checksOf(proof),
    changes,
    weakened,
    changed_expectations: changedExpectations,
    waivers,
    notes,
    summary: countsOf(proof),
    ...(strict && { strict }),
  };
}

/** A proof as its receipt stores it. */
export function recordOfProof(spec: string, proof: Proof) {
  const { base, exitCode, strict } = proof;
  return {
    command: 'prove',
    spec,
    exit_code: exitCode,
    base,
    checks: checksOf(proof),
    summary: countsOf(proof),
    ...(strict && { strict }),
  };
}

function checksOf({ checks }: Proof) {
  return checks.map((check) => ({ ...recordOfCheck(check), ...(check.onBase && { on_base: check.onBase }) }));
}

function countsOf(proof: Proof) {
  return { ...countOutcomes(proof), weakened: proof.weakened.length, waivers: proof.waivers.length };
}
