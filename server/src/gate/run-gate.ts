import { nearestName, quote, UserError } from '../system/index.ts';
import { type ReceiptOptions, startReceipt, type WrittenReceipt } from './receipts/start.ts';
import { recordOf } from './record.ts';
import type { Verification } from './result.ts';
import { loadSpec, type Spec } from './spec/load.ts';
import { verify, type VerifyOptions } from './verify.ts';

export interface GateOptions extends VerifyOptions, ReceiptOptions {
  /** Selects checks by name, in the place of `selection`. */
  readonly only?: readonly string[];
  readonly onLoaded?: (spec: Spec) => void;
  /** Called before the receipt is written, so that results are not lost when that fails. */
  readonly onVerified?: (verification: Verification) => void;
}

interface GateRun {
  readonly spec: Spec;
  readonly verification: Verification;
  readonly receipt?: WrittenReceipt;
}

/** Loads a spec, verifies it and records the run. A faulty spec, or a receipt that cannot be written, is a UserError. */
export async function runGate(specPath: string, options: GateOptions): Promise<GateRun> {
  const { only } = options;
  const spec = loadSpec(specPath);
  const selection = only ? only.flatMap((name) => indexesOf(name, spec)) : options.selection;
  if (selection && !spec.checks.some(({ index }) => selection.includes(index))) {
    throw new UserError(`none of the selected checks is enabled in ${specPath}`);
  }
  const writeReceipt = await startReceipt(spec, options);
  options.onLoaded?.(spec);

  const verification = await verify(spec, { ...options, selection });
  options.onVerified?.(verification);
  return { spec, verification, receipt: await writeReceipt?.(recordOf(spec, verification)) };
}

function indexesOf(name: string, { checks, disabled, path }: Spec): number[] {
  const named = checks.filter((check) => check.name === name);
  if (named.length > 0) return named.map(({ index }) => index);
  if (disabled.some((check) => check.name === name)) throw new UserError(`the check ${quote(name)} is disabled`);
  const names = checks.map((check) => check.name);
  const nearest = nearestName(name, names);
  throw new UserError(`${path} has no check named ${quote(name)}${nearest ? `; did you mean ${quote(nearest)}?` : ''}`);
}
