import { type Environment, LIMITS, MEGABYTE, messageOf, parseJsonObject, type StandardInput } from '../system/index.ts';
import { logBlock } from './block-log.ts';
import { loadContext, withFaults } from './context.ts';
import { decideInTime, type Decision } from './decide.ts';
import type { HookEvent } from './event.ts';
import { decideUnchecked, skimPayload } from './failure.ts';
import { findProjectFolder } from './installation.ts';
import { limitLoops } from './loop-limit.ts';
import { pausedUntil, pauseNotice } from './pause.ts';
import { readEvent } from './payload.ts';
import { NO_REPLY, type Reply, replyTo } from './reply.ts';
import type { HookContext } from './rule.ts';
import { startNotices } from './session-start.ts';
import { waive, withNotices } from './verdict.ts';

/** Answers one event from a host: `decide`, and around it all that is remembered between events. */
export function respond({ text, overLimit }: StandardInput, env: Environment, hookFolder: string): Reply {
  try {
    const payload = overLimit ? skimPayload(text) : parseJsonObject(text);
    const event = payload && readEvent(payload, env.CLAUDE_PROJECT_DIR || process.cwd());
    if (!event) return NO_REPLY;

    const projectFolder = findProjectFolder(env.CLAUDE_PROJECT_DIR || event.cwd, env, hookFolder);
    const context = loadContext({ env, projectFolder, hookFolder });
    const judged = overLimit ? decideUnchecked(event, tooLarge(), context.config) : decideInTime(event, context);
    const notices = event.name === 'SessionStart' ? startNotices(context) : [];
    const told = withFaults(withNotices(judged, notices), context);
    const decision = limitLoops(applyPause(told, event, context), event, env, hookFolder);
    return replyTo(event, logged(decision, event, context));
  } catch (error) {
    const event = readEvent(skimPayload(text), '');
    return event ? replyTo(event, decideUnchecked(event, messageOf(error))) : NO_REPLY;
  }
}

function tooLarge(): string {
  return `the event is larger than the limit of ${LIMITS.hookEventBytes / MEGABYTE} MB`;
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
