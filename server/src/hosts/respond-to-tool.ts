// The entry of dist/hook-tools.bundled, which starts sooner because it leaves out all that judges a claim.
import { guardsAloneFor } from '../hook/index.ts';
import type { Environment } from '../system/index.ts';
import type { HookInput, Reply } from './adapter.ts';
import { answer } from './answer.ts';

/** Undefined for an event that needs the whole engine, such as a commit, or a command that the guard looks at. */
export function respond(input: HookInput, env: Environment, hookFolder: string): Reply | undefined {
  return answer({ rulesFor: guardsAloneFor, lacksLooks: true }, input, env, hookFolder);
}
