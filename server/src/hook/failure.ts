import type { JsonObject } from '../system/index.ts';
import { DEFAULT_CONFIG, type HookConfig } from './config.ts';
import type { Decision, RuleObjection } from './decide.ts';
import type { HookEvent } from './event.ts';
import type { Objection } from './rule.ts';
import { verdictOn } from './verdict.ts';

const GUARDS = ['destructive-commands', 'secret-writes', 'tamper'] as const;

/** A tool call cannot be taken back, so one that could not be judged is treated as destructive. */
export function objectToUnchecked(cause: string): Objection {
  return {
    reason: `Truthgate could not check this tool call, so it is treated as destructive: ${cause}`,
    repair: ['Tell the user, and ask for their approval. A smaller or simpler call may get through.'],
    approvable: true,
  };
}

export function tooSlow(timeLimitMs: number): string {
  return `it needed more than the limit of ${timeLimitMs / 1000} s`;
}

export function noticeOfUnchecked(event: HookEvent, cause: string): string {
  return `This ${event.name} event went unchecked: ${cause}`;
}

/** The decision when no rule could run at all. Before a tool call, the strictest guard speaks for them all. */
export function decideUnchecked(event: HookEvent, cause: string, { rules }: HookConfig = DEFAULT_CONFIG): Decision {
  const guardsAt = (level: RuleObjection['level']) =>
    GUARDS.filter((rule) => rules[rule] === level).map((rule) => ({ ...objectToUnchecked(cause), rule, level }));
  const objections = event.name === 'PreToolUse' ? [...guardsAt('block'), ...guardsAt('warn')].slice(0, 1) : [];
  const notices = objections.length === 0 ? [noticeOfUnchecked(event, cause)] : [];
  return { verdict: verdictOn(objections, event), objections, briefings: [], notices };
}

const HEADER_FIELD =
  /"(hook_?event_?name|permission_mode|prompt_id|timestamp|cursor_version)"\s*:\s*"([^"\\]{1,40})"/gi;

/** Enough of a payload to answer it, from text that may be cut short. A quote inside a JSON string never matches. */
export function skimPayload(text: string): JsonObject {
  const fields = Array.from(text.matchAll(HEADER_FIELD), ([, key = '', value]) => [key, value] as const);
  return Object.fromEntries(fields.reverse());
}
