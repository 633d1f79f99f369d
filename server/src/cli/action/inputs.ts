import { DEFAULT_LOG } from '../../gate/index.ts';
import { type Environment, quote, UserError } from '../../system/index.ts';

/** The inputs of action.yml. */
export interface ActionInputs {
  readonly spec: string;
  readonly samples: string | undefined;
  readonly receipt: string | false;
  readonly anchor: string | undefined;
  readonly failOnUnverified: boolean;
  readonly strict: boolean;
}

export function readInputs(env: Environment): ActionInputs {
  const text = (name: string) => env[`INPUT_${name.toUpperCase()}`]?.trim() || undefined;
  const receipt = text('receipt') ?? DEFAULT_LOG;
  return {
    spec: text('spec') ?? 'truthgate.yaml',
    samples: text('calibrate-samples'),
    receipt: receipt === 'none' ? false : receipt,
    anchor: text('write-anchor'),
    failOnUnverified: asSwitch('fail-on-unverified', text('fail-on-unverified') ?? 'true'),
    strict: asSwitch('strict', text('strict') ?? 'false'),
  };
}

/** A slip must not be read as "false", which would loosen the gate unseen. */
function asSwitch(name: string, value: string): boolean {
  if (/^(?:true|yes|on)$/i.test(value)) return true;
  if (/^(?:false|no|off)$/i.test(value)) return false;
  throw new UserError(`the input ${name} takes true or false, not ${quote(value)}`);
}
