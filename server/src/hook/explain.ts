import type { RuleName } from './config.ts';
import { type LoadedContext, withFaults } from './context.ts';
import { decide } from './decide.ts';
import { type HookVerdict, replyText, type RuleObjection } from './decision.ts';
import type { HookEvent } from './event.ts';
import { observe } from './observations.ts';
import { pausedUntil, pauseNotice } from './pause.ts';
import type { TriggerEntry } from './rule.ts';
import { RULES } from './rules/index.ts';

export interface Explanation {
  readonly verdict: HookVerdict;
  /** The rules that looked at the event. */
  readonly rules: readonly RuleName[];
  readonly observations: readonly string[];
  readonly objections: readonly ExplainedObjection[];
  /** What the agent would be told. Empty when nothing stops it. */
  readonly reply: string;
  readonly notices: readonly string[];
  /** The same on two machines exactly when the same pack entries are in force. */
  readonly packsHash: string;
}

export interface ExplainedObjection {
  readonly rule: RuleName;
  readonly level: RuleObjection['level'];
  readonly reason: string;
  readonly triggers: readonly { readonly text: string; readonly entry?: TriggerEntry }[];
}

const MILDEST_FIRST: readonly HookVerdict[] = ['allow', 'warn', 'ask', 'block'];

/** What the hook would decide, and why. Where several copies of it run, the strictest has the last word. */
export function explain(event: HookEvent, contexts: readonly [LoadedContext, ...LoadedContext[]]): Explanation {
  const strictness = ({ verdict }: Explanation) => MILDEST_FIRST.indexOf(verdict);
  return contexts
    .map((context) => explainBy(event, context))
    .reduce((strictest, next) => (strictness(next) > strictness(strictest) ? next : strictest));
}

function explainBy(event: HookEvent, context: LoadedContext): Explanation {
  const { config, env, projectFolder, hookFolder, packs } = context;
  const decision = withFaults(decide(event, context), context);
  const until = pausedUntil(env, projectFolder);
  return {
    verdict: decision.verdict,
    rules: RULES.filter(({ name, events }) => config.rules[name] !== 'off' && events.includes(event.name)).map(
      ({ name }) => name,
    ),
    observations: observe(event, context),
    objections: decision.objections.map(({ rule, level, reason, triggers = [] }) => ({
      rule,
      level,
      reason,
      triggers: triggers.map(({ text, entry }) => ({ text, entry: entry && publicPartOf(entry) })),
    })),
    reply: replyText(decision, event),
    notices: [...decision.notices, ...(until ? [pauseNotice(until, hookFolder)] : [])],
    packsHash: packs.hash(),
  };
}

function publicPartOf({ pattern, file, line, bundled, why }: TriggerEntry): TriggerEntry {
  return { pattern, file, line, bundled, why };
}
