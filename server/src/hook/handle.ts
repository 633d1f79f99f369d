import { lazy, messageOf } from '../system/index.ts';
import { applyApproval } from './approval/apply.ts';
import { logBlock, type MaskedSubject, maskedSubjectOf } from './block-log.ts';
import { type LoadedContext, withFaults } from './context.ts';
import { decideInTime } from './decide.ts';
import { decideUnchecked, type Decision, waive, withNotices } from './decision.ts';
import type { HookEvent } from './event.ts';
import { limitLoops } from './loop-limit.ts';
import { pausedUntil, pauseNotice } from './pause.ts';
import { inRecordedFolder } from './pending-call.ts';
import { wasAnswered } from './repeats.ts';
import type { HookContext, HookRule } from './rule.ts';

const NOTHING_TO_SAY: Decision = { verdict: 'allow', objections: [], briefings: [], notices: [] };

/**
 * Decides on a live event, and applies what is stored between events: the pause, approvals, the loop limit and the
 * block log. `whyUnchecked` says that the event could not be read whole, so that no rule can judge it.
 */
export function handleEvent(
  sent: HookEvent,
  context: LoadedContext,
  rules: readonly HookRule[],
  whyUnchecked?: string,
): Decision {
  const event = inRecordedFolder(sent, context);
  const judged = whyUnchecked
    ? decideUnchecked(event, whyUnchecked, context.config)
    : decideInTime(event, context, rules);
  const notices = event.name === 'SessionStart' ? startNotices(context, rules) : [];
  const unapproved = applyPause(withFaults(withNotices(judged, notices), context), event, context);
  // Masking can take seconds, and the host lets a command run once the hook times out.
  const masked = lazy(() => maskedSubjectOf(judged, event, context.env));
  const reported = applyApproval(unapproved, event, context, masked);
  if (wasAnswered(event, reported, context)) return NOTHING_TO_SAY;
  const decision = limitLoops(reported, event, context);
  return event.tentative ? decision : logged(decision, event, context, masked);
}

function startNotices(context: HookContext, rules: readonly HookRule[]): string[] {
  // Reading every entry finds the faults that would otherwise show only when a rule needs the entry.
  context.packs.allEntries();
  return context.host.wiringNotices(
    context,
    rules.filter(({ name }) => context.config.rules[name] !== 'off'),
  );
}

/** A pause shows when a session starts, when a turn ends, and whenever it lets something through. */
function applyPause(decision: Decision, event: HookEvent, { env, projectFolder, hookFolder }: HookContext): Decision {
  const worthSaying = decision.objections.length > 0 || event.name === 'SessionStart' || event.name === 'Stop';
  const until = worthSaying ? pausedUntil(env, projectFolder) : undefined;
  return until === undefined ? decision : waive(decision, pauseNotice(until, hookFolder));
}

function logged(decision: Decision, event: HookEvent, context: HookContext, masked: () => MaskedSubject): Decision {
  try {
    if (decision.objections.length > 0) logBlock(decision, event, context, masked());
    return decision;
  } catch (error) {
    return withNotices(decision, [`The block log cannot be written: ${messageOf(error)}`]);
  }
}
