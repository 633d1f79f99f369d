// The entry of dist/hook-tools.cjs, which starts sooner because it leaves out all that judges a claim.
import { guardsAloneFor } from '../hook/index.ts';
import type { Environment, StandardInput } from '../system/index.ts';
import type { Reply } from './adapter.ts';
import { respondBy } from './respond.ts';

/** Undefined for an event that needs the whole engine, such as a commit. */
export function respond(input: StandardInput, env: Environment, hookFolder: string): Reply | undefined {
  return respondBy(guardsAloneFor, input, env, hookFolder);
}
