import { LIMITS, messageOf, runWithin } from '../system/index.ts';
import {
  decideUnchecked,
  type Decision,
  isGuard,
  noticeOfUnchecked,
  objectToUnchecked,
  type RuleObjection,
  tooSlow,
  verdictOn,
} from './decision.ts';
import type { HookEvent } from './event.ts';
import type { HookContext, HookRule, Objection, RuleContext } from './rule.ts';
import { RULES } from './rules/index.ts';

/** Judges one event. It writes nothing and never throws, so `explain` and `audit` can use it too. */
export function decide(event: HookEvent, context: HookContext, rules: readonly HookRule[] = RULES): Decision {
  return decideBy(rules, event, context);
}

// With no default, so that a bundle holds only the rules that it names.
function decideBy(rules: readonly HookRule[], event: HookEvent, context: HookContext): Decision {
  const objections: RuleObjection[] = [];
  const briefings: string[] = [];
  const notices = new Set<string>();
  const looks = new Set<string>();
  let ruleFailed = false;
  const ruleContext: RuleContext = {
    ...context,
    notify: (notice) => notices.add(notice),
    noteLook: (text) => looks.add(text),
  };

  for (const rule of rules) {
    const level = context.config.rules[rule.name];
    if (level === 'off' || !rule.events.includes(event.name)) continue;
    let objection: Objection | undefined;
    try {
      objection = rule.check?.(event, ruleContext);
      if (rule.brief) briefings.push(rule.brief());
    } catch (error) {
      ruleFailed = true;
      const cause = `${messageOf(error)} (rule ${rule.name})`;
      if (event.name === 'PreToolUse' && isGuard(rule.name)) objection = objectToUnchecked(cause);
      else notices.add(noticeOfUnchecked(event, cause));
    }
    if (objection) objections.push({ ...objection, rule: rule.name, level: objection.warnOnly ? 'warn' : level });
  }
  return {
    verdict: verdictOn(objections, event),
    objections,
    briefings,
    notices: [...notices],
    looks: [...looks],
    ruleFailed,
  };
}

/** The same under a time limit, for a long message or a long turn. The rules for tool calls have their own limit. */
export function decideInTime(
  event: HookEvent,
  context: HookContext,
  rules: readonly HookRule[],
  limitMs: number = LIMITS.hookJudgementMs,
): Decision {
  if (event.name === 'PreToolUse' || event.name === 'PostToolUse') return decideBy(rules, event, context);
  return runWithin(limitMs, () => decideBy(rules, event, context)) ?? decideUnchecked(event, tooSlow(limitMs));
}
