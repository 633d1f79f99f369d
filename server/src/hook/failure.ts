import type { Decision, RuleObjection } from './decide.ts';
import type { HookEvent } from './event.ts';
import { readEvent } from './payload.ts';
import type { Objection } from './rule.ts';
import { verdictOn } from './verdict.ts';

/** A tool call cannot be taken back, so one that could not be judged is treated as destructive. */
export function objectToUnchecked(cause: string): Objection {
  return {
    reason: `Truthgate could not check this tool call, so it is treated as destructive: ${cause}`,
    repair: ['Tell the user, and ask for their approval. A smaller or simpler call may get through.'],
    approvable: true,
  };
}

export function noticeOfUnchecked(event: HookEvent, cause: string): string {
  return `This ${event.name} event went unchecked: ${cause}`;
}

/** The decision when no rule could run at all. */
export function decideUnchecked(event: HookEvent, cause: string): Decision {
  if (event.name !== 'PreToolUse') {
    return { verdict: 'allow', objections: [], briefings: [], notices: [noticeOfUnchecked(event, cause)] };
  }
  const objections: RuleObjection[] = [{ ...objectToUnchecked(cause), rule: 'destructive-commands', level: 'block' }];
  return { verdict: verdictOn(objections, event), objections, briefings: [], notices: [] };
}

const HEADER_FIELD = /"(hook_?event_?name|permission_mode|timestamp|cursor_version)"\s*:\s*"([^"\\]{1,40})"/gi;

/** Enough of an event to answer it, from text that may be cut short. A quote inside a JSON string never matches. */
export function skimEvent(text: string): HookEvent | undefined {
  const fields = Array.from(text.matchAll(HEADER_FIELD), ([, key = '', value]) => [key, value] as const);
  return readEvent(Object.fromEntries(fields.reverse()), '');
}
