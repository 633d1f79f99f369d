// Tells a verdict that some rule gave from one that only means that nothing looked.
import { DEFAULT_CONFIG, type RuleName } from './config.ts';
import type { EventName } from './event.ts';
import type { HookContext } from './rule.ts';
import { enabledRules } from './rules/index.ts';

type Copies = readonly Pick<HookContext, 'config'>[];

/** Whether a rule of any copy of the hook looks at such an event. */
export function isJudged(event: EventName, copies: Copies): boolean {
  return copies.some(({ config }) => enabledRules(config).some(({ events }) => events.includes(event)));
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
