import { messageOf } from '../system/index.ts';
import { logBlock } from './block-log.ts';
import { type LoadedContext, withFaults } from './context.ts';
import { decideInTime } from './decide.ts';
import { decideUnchecked, type Decision, waive, withNotices } from './decision.ts';
import type { HookEvent } from './event.ts';
import { limitLoops } from './loop-limit.ts';
import { pausedUntil, pauseNotice } from './pause.ts';
import type { HookContext } from './rule.ts';

/**
 * Decides on a live event, and applies what is stored between events: the pause, the loop limit and the block log.
 * `whyUnchecked` says that the event could not be read whole, so that no rule can judge it.
 */
export function handleEvent(event: HookEvent, context: LoadedContext, whyUnchecked?: string): Decision {
  const judged = whyUnchecked ? decideUnchecked(event, whyUnchecked, context.config) : decideInTime(event, context);
  const notices = event.name === 'SessionStart' ? startNotices(context) : [];
  const reported = withFaults(withNotices(judged, notices), context);
  const decision = limitLoops(applyPause(reported, event, context), event, context.env, context.hookFolder);
  return logged(decision, event, context);
}

function startNotices(context: HookContext): string[] {
  // Reading every entry finds the faults that would otherwise show only when a rule needs the entry.
  context.packs.allEntries();
  return context.host.wiringNotices(context);
}

/** A pause shows when a session starts, when a turn ends, and whenever it lets something through. */
function applyPause(decision: Decision, event: HookEvent, { env, projectFolder, hookFolder }: HookContext): Decision {
  const worthSaying = decision.objections.length > 0 || event.name === 'SessionStart' || event.name === 'Stop';
  const until = worthSaying ? pausedUntil(env, projectFolder) : undefined;
  return until === undefined ? decision : waive(decision, pauseNotice(until, hookFolder));
}

function logged(decision: Decision, event: HookEvent, { env, projectFolder }: HookContext): Decision {
  try {
    if (decision.objections.length > 0) logBlock(decision, event, env, projectFolder);
    return decision;
  } catch (error) {
    return withNotices(decision, [`The block log cannot be written: ${messageOf(error)}`]);
  }
}
