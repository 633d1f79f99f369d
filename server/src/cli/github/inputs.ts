import { DEFAULT_LOG } from '../../gate/index.ts';
import { budgetMsOf } from '../../prove/index.ts';
import { type Environment, quote, UserError } from '../../system/index.ts';

/** The inputs of action.yml. */
export type ActionInputs = ReturnType<typeof readInputs>;

export function readInputs(env: Environment) {
  const text = (name: string) => env[`INPUT_${name.toUpperCase()}`]?.trim() || undefined;
  const receipt = text('receipt') ?? DEFAULT_LOG;
  const budget = text('budget');
  return {
    spec: text('spec') ?? 'truthgate.yaml',
    samples: text('calibrate-samples'),
    receipt: receipt !== 'none' && receipt,
    anchor: text('write-anchor'),
    failOnUnverified: asSwitch('fail-on-unverified', text('fail-on-unverified') ?? 'true'),
    strict: asSwitch('strict', text('strict') ?? 'false'),
    prove: asSwitch('prove', text('prove') ?? 'false'),
    base: text('base'),
    budgetMs: budget === undefined ? undefined : budgetMsOf(budget),
  };
}

/** A typo must not be read as "false", which would weaken the gate silently. */
function asSwitch(name: string, value: string): boolean {
  if (/^(?:true|yes|on)$/i.test(value)) return true;
  if (/^(?:false|no|off)$/i.test(value)) return false;
  throw new UserError(`the input ${name} takes true or false, not ${quote(value)}`);
}
