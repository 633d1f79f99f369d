import { LIMITS, messageOf, runWithin } from '../system/index.ts';
import type { RuleName } from './config.ts';
import type { HookEvent } from './event.ts';
import { decideUnchecked, noticeOfUnchecked, objectToUnchecked, tooSlow } from './failure.ts';
import type { HookContext, Objection, HookRule, RuleContext } from './rule.ts';
import { RULES } from './rules/index.ts';
import { verdictOn } from './verdict.ts';

/** `ask` leaves the action to a person, and `warn` lets it go ahead with a word to the user. */
export type HookVerdict = 'allow' | 'warn' | 'ask' | 'block';

export interface RuleObjection extends Objection {
  readonly rule: RuleName;
  readonly level: 'warn' | 'block';
}

export interface Decision {
  readonly verdict: HookVerdict;
  readonly objections: readonly RuleObjection[];
  /** For the agent. */
  readonly briefings: readonly string[];
  /** For the user: faults of the hook, its config or its packs, and fallbacks. */
  readonly notices: readonly string[];
}

/** Judges one event. It writes nothing and never throws, so anything may ask what the hook would do. */
export function decide(event: HookEvent, context: HookContext, rules: readonly HookRule[] = RULES): Decision {
  const objections: RuleObjection[] = [];
  const briefings: string[] = [];
  const notices = new Set<string>();
  const ruleContext: RuleContext = { ...context, notify: (notice) => notices.add(notice) };

  for (const rule of rules) {
    const level = context.config.rules[rule.name];
    if (level === 'off' || !rule.events.includes(event.name)) continue;
    let objection: Objection | undefined;
    try {
      objection = rule.check?.(event, ruleContext);
      if (rule.brief) briefings.push(rule.brief(event, ruleContext));
    } catch (error) {
      const cause = `${messageOf(error)} (rule ${rule.name})`;
      if (event.name === 'PreToolUse') objection = objectToUnchecked(cause);
      else notices.add(noticeOfUnchecked(event, cause));
    }
    if (objection) objections.push({ ...objection, rule: rule.name, level: objection.warnOnly ? 'warn' : level });
  }
  return { verdict: verdictOn(objections, event), objections, briefings, notices: [...notices] };
}

/** The same under a time limit, for a long message or a long turn. The guards keep one of their own. */
export function decideInTime(
  event: HookEvent,
  context: HookContext,
  limitMs: number = LIMITS.hookJudgementMs,
): Decision {
  if (event.name === 'PreToolUse' || event.name === 'PostToolUse') return decide(event, context);
  return runWithin(limitMs, () => decide(event, context)) ?? decideUnchecked(event, tooSlow(limitMs));
}
