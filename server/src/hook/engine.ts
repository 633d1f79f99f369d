import { messageOf } from '../system/errors.ts';
import type { Environment } from '../system/folders.ts';
import { parseJsonObject } from '../system/json.ts';
import { LIMITS, MEGABYTE } from '../system/limits.ts';
import type { StandardInput } from '../system/standard-input.ts';
import { logBlock } from './block-log.ts';
import { loadContext, withFaults } from './context.ts';
import { decide, type Decision } from './decide.ts';
import type { HookEvent } from './event.ts';
import { decideUnchecked, skimEvent } from './failure.ts';
import { cliCommand, findProjectFolder } from './installation.ts';
import { limitLoops } from './loop-limit.ts';
import { pausedUntil, pauseEndText } from './pause.ts';
import { readEvent } from './payload.ts';
import { NO_REPLY, type Reply, replyTo } from './reply.ts';
import type { HookContext } from './rule.ts';
import { waive } from './verdict.ts';

/** Answers one event from a host: `decide`, and around it all that is remembered between events. */
export function respond(input: StandardInput, env: Environment, hookFolder: string): Reply {
  if (input.overLimit) {
    return replyUnchecked(input.text, `the event is larger than the limit of ${LIMITS.hookEventBytes / MEGABYTE} MB`);
  }
  try {
    const payload = parseJsonObject(input.text);
    const event = payload && readEvent(payload, env.CLAUDE_PROJECT_DIR || process.cwd());
    return event ? replyTo(event, handle(event, env, hookFolder)) : NO_REPLY;
  } catch (error) {
    return replyUnchecked(input.text, messageOf(error));
  }
}

function replyUnchecked(text: string, cause: string): Reply {
  const event = skimEvent(text);
  return event ? replyTo(event, decideUnchecked(event, cause)) : NO_REPLY;
}

function handle(event: HookEvent, env: Environment, hookFolder: string): Decision {
  const projectFolder = findProjectFolder(env.CLAUDE_PROJECT_DIR || event.cwd, env, hookFolder);
  const context = loadContext({ env, projectFolder, hookFolder });
  const judged = withFaults(decide(event, context), context);
  const decision = limitLoops(applyPause(judged, event, context), event, env, hookFolder);
  if (decision.objections.length === 0) return decision;
  try {
    logBlock(decision, event, env, projectFolder);
    return decision;
  } catch (error) {
    return { ...decision, notices: [...decision.notices, `The block log cannot be written: ${messageOf(error)}`] };
  }
}

/** A pause shows when a session starts, when a turn ends, and whenever it lets something through. */
function applyPause(decision: Decision, event: HookEvent, { env, projectFolder, hookFolder }: HookContext): Decision {
  const worthSaying = decision.objections.length > 0 || event.name === 'SessionStart' || event.name === 'Stop';
  const until = worthSaying ? pausedUntil(env, projectFolder) : undefined;
  if (until === undefined) return decision;
  const command = `${cliCommand(hookFolder)} hooks resume`;
  return waive(decision, `The hook is paused until ${pauseEndText(until)} and blocks nothing. To resume: ${command}`);
}
