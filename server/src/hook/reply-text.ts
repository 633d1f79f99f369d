import type { Decision, RuleObjection } from './decide.ts';
import type { HookEvent } from './event.ts';

// The parent agent receives only a subagent's last message.
const RESEND_REPORT = 'Send your whole report again, with this repaired: your next message replaces this one.';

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
export function userText(decision: Decision): string {
  const warnings = decision.objections.filter(({ level }) => level === 'warn').map(warningText);
  return [...warnings, ...decision.notices.map((notice) => `Truthgate: ${notice}`)].join('\n');
}

function warningText({ rule, reason }: RuleObjection): string {
  return `Truthgate warning (${rule}): ${reason}`;
}
