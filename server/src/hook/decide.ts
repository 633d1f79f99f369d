import { messageOf } from '../system/errors.ts';
import type { RuleName } from './config.ts';
import type { HookEvent } from './event.ts';
import type { HookContext, Objection, Rule, RuleContext } from './rule.ts';
import { RULES } from './rules/index.ts';

/** `ask` leaves the action to a person, and `warn` lets it go ahead with a word to the user. */
export type Verdict = 'allow' | 'warn' | 'ask' | 'block';

export interface RuleObjection extends Objection {
  readonly rule: RuleName;
  readonly level: 'warn' | 'block';
}

export interface Decision {
  readonly verdict: Verdict;
  readonly objections: readonly RuleObjection[];
  /** For the agent. */
  readonly briefings: readonly string[];
  /** For the user: faults of the hook, its config or its packs, and fallbacks. */
  readonly notices: readonly string[];
}

const MODES_THAT_ASK = ['default', 'acceptEdits', 'plan'];

/** Judges one event. It writes nothing and never throws, so anything may ask what the hook would do. */
export function decide(event: HookEvent, context: HookContext): Decision {
  const objections: RuleObjection[] = [];
  const briefings: string[] = [];
  const notices = new Set<string>();
  const ruleContext: RuleContext = { ...context, notify: (notice) => notices.add(notice) };

  for (const rule of RULES) {
    const level = context.config.rules[rule.name];
    if (level === 'off' || !rule.events.includes(event.name)) continue;
    let objection: Objection | undefined;
    try {
      objection = rule.check?.(event, ruleContext);
      if (rule.brief) briefings.push(rule.brief(event, ruleContext));
    } catch (error) {
      if (event.name === 'PreToolUse') objection = objectToUnchecked(rule, error);
      else notices.add(`The rule ${rule.name} failed, so this ${event.name} went unchecked: ${messageOf(error)}`);
    }
    if (objection) objections.push({ ...objection, rule: rule.name, level: objection.warnOnly ? 'warn' : level });
  }
  return { verdict: verdictOn(objections, event), objections, briefings, notices: [...notices] };
}

/** A tool call cannot be taken back, so one that a guard could not judge is treated as destructive. */
function objectToUnchecked(rule: Rule, error: unknown): Objection {
  return {
    reason: `The rule ${rule.name} could not check this tool call, so it is treated as destructive: ${messageOf(error)}`,
    repair: ['Make the call smaller or simpler, or ask the user to approve it.'],
    approvable: true,
  };
}

function verdictOn(objections: readonly RuleObjection[], event: HookEvent): Verdict {
  const blocking = objections.filter(({ level }) => level === 'block');
  if (blocking.length === 0) return objections.length > 0 ? 'warn' : 'allow';
  const canAsk = event.name === 'PreToolUse' && MODES_THAT_ASK.includes(event.permissionMode ?? '');
  return canAsk && blocking.every(({ approvable }) => approvable) ? 'ask' : 'block';
}
