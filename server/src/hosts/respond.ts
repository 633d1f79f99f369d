// The entry of dist/hook-engine.bundled.
import { RULES } from '../hook/index.ts';
import type { Environment } from '../system/index.ts';
import { type HookInput, NO_REPLY, type Reply } from './adapter.ts';
import { answer } from './answer.ts';
import { complete, openTranscript } from './transcripts/live.ts';

export function respond(input: HookInput, env: Environment, hookFolder: string): Reply {
  return answer({ rulesFor: () => RULES, openTranscript, complete }, input, env, hookFolder) ?? NO_REPLY;
}
