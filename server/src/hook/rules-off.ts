// Tells a verdict that some rule gave from one that only means that nothing looked.
import { DEFAULT_CONFIG, type HookConfig, type RuleName } from './config.ts';
import type { Decision } from './decision.ts';
import type { EventName, HookEvent } from './event.ts';
import type { HookContext, HookRule } from './rule.ts';
import { enabledRules } from './rules/index.ts';
import { guardsAloneFor } from './rules/tool-rules.ts';

type Copies = readonly Pick<HookContext, 'config'>[];

/** The rules that are on and look at this event. Of a tool call that sends no text, only the guards do. */
export function rulesLookingAt(event: HookEvent, config: HookConfig): HookRule[] {
  const guards = guardsAloneFor(event);
  return enabledRules(config).filter(
    (rule) => rule.events.includes(event.name) && (guards?.some(({ name }) => name === rule.name) ?? true),
  );
}

/** False when no copy of the hook has a rule on for the event, or one broke down: then `allow` says nothing about it. */
export function wasJudged(event: HookEvent, copies: Copies, decisions: readonly Decision[]): boolean {
  if (decisions.some(({ objections }) => objections.length > 0)) return true;
  const hasRule = copies.some(({ config }) => rulesLookingAt(event, config).length > 0);
  return hasRule && !decisions.some(({ ruleFailed }) => ruleFailed);
}

/** The rules that judge such an event by default, and that are off in every copy. */
export function rulesSwitchedOff(event: EventName, copies: Copies): RuleName[] {
  return enabledRules(DEFAULT_CONFIG)
    .filter(({ name, events }) => events.includes(event) && copies.every(({ config }) => config.rules[name] === 'off'))
    .map(({ name }) => name);
}

export function noticeOfRuleOff(rule: RuleName): string {
  return `The rule ${rule} is switched off, by the config or by TRUTHGATE_RULES, so it judged nothing.`;
}
