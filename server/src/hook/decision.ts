import { DEFAULT_CONFIG, type HookConfig, type RuleName } from './config.ts';
import type { HookEvent } from './event.ts';
import type { Objection } from './rule.ts';

/** `ask` leaves the action to a person, and `warn` lets it go ahead and tells the user. */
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
  /** What the guard found when it looked at each command that an entry matches. */
  readonly looks?: readonly string[];
  /** A rule broke down, so the lack of an objection means nothing. */
  readonly ruleFailed?: boolean;
  /** With this, a person can let the command run once. Only a live event gets one. */
  readonly approvalCode?: string;
}

const GUARDS = ['destructive-commands', 'secret-writes', 'tamper'] as const;

// The parent agent receives only a subagent's last message.
const RESEND_REPORT = 'Send your whole report again, with this repaired: your next message replaces this one.';

/** A guard that fails stops the call. Any other rule that fails lets it go ahead, and says so. */
export function isGuard(rule: RuleName): boolean {
  return GUARDS.some((guard) => guard === rule);
}

export function verdictOn(objections: readonly RuleObjection[], event: HookEvent): HookVerdict {
  const blocking = objections.filter(({ level }) => level === 'block');
  if (blocking.length === 0) return objections.length > 0 ? 'warn' : 'allow';
  return event.canAsk && blocking.every(({ approvable }) => approvable) ? 'ask' : 'block';
}

/** Where several copies of the hook run, this one's result is what the agent meets. Of equals, it is the first. */
export function strictest<Result extends Pick<Decision, 'verdict'>>(results: readonly Result[]): Result {
  const rank = ({ verdict }: Result) => ['allow', 'warn', 'ask', 'block'].indexOf(verdict);
  return results.reduce((kept, next) => (rank(next) > rank(kept) ? next : kept));
}

export function stopsTheAgent({ verdict }: Decision): boolean {
  return verdict === 'block' || verdict === 'ask';
}

export function withNotices(decision: Decision, notices: readonly string[]): Decision {
  return { ...decision, notices: [...decision.notices, ...notices] };
}

/** The same objections as warnings, with a notice that says why they stop nothing. */
export function waive(decision: Decision, notice: string): Decision {
  return {
    ...withNotices(decision, [notice]),
    verdict: decision.objections.length > 0 ? 'warn' : 'allow',
    objections: decision.objections.map((objection) => ({ ...objection, level: 'warn' })),
  };
}

/** A tool call cannot be undone, so one that could not be judged is treated as destructive. */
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

/** The decision when no rule could run at all. Before a tool call, it objects in the name of the strictest guard. */
export function decideUnchecked(event: HookEvent, cause: string, { rules }: HookConfig = DEFAULT_CONFIG): Decision {
  const guardsAt = (level: RuleObjection['level']) =>
    GUARDS.filter((rule) => rules[rule] === level).map((rule) => ({ ...objectToUnchecked(cause), rule, level }));
  const objections = event.name === 'PreToolUse' ? [...guardsAt('block'), ...guardsAt('warn')].slice(0, 1) : [];
  const notices = objections.length === 0 ? [noticeOfUnchecked(event, cause)] : [];
  return { verdict: verdictOn(objections, event), objections, briefings: [], notices };
}

/** What the agent is told: every objection that stops it, in one text. Empty when nothing stops it. */
export function replyText(decision: Decision, event: HookEvent): string {
  const blocking = decision.objections.filter(({ level }) => level === 'block');
  if (blocking.length === 0) return '';
  const repairs = new Set(blocking.flatMap(({ repair }) => repair));
  const bullets = event.name === 'SubagentStop' ? [RESEND_REPORT, ...repairs] : [...repairs];
  // A bullet that ends in a form to fill in reads best last.
  bullets.sort((a, b) => Number(a.includes('\n')) - Number(b.includes('\n')));
  const reasons = new Set(blocking.map(({ reason }) => `BLOCKED: ${reason}`));
  return [...reasons, '', 'Repair guidance:', ...bullets.map((bullet) => `- ${bullet}`)].join('\n');
}

/** What only the user is told: warnings and notices. */
export function userText({ objections, notices }: Decision): string {
  const warnings = objections.filter(({ level }) => level === 'warn');
  return [
    ...warnings.map(({ rule, reason }) => `Truthgate warning (${rule}): ${reason}`),
    ...notices.map((notice) => `Truthgate: ${notice}`),
  ].join('\n');
}
