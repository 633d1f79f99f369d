import { errorCode, readIfPresent } from '../system/index.ts';
import type { Decision } from './decision.ts';
import type { HookEvent } from './event.ts';
import type { HookContext } from './rule.ts';
import { stateFile, writeStateFile } from './state-files.ts';

/**
 * Whether another of our entries has given this answer to this event. No entry stands down for one that might not run,
 * as a host may trust only one of them, nor for one that decides otherwise, as a project's copy may be looser.
 */
export function wasAnswered({ delivery }: HookEvent, decision: Decision, { env }: HookContext): boolean {
  const { verdict, objections, briefings, notices } = decision;
  if (!delivery || objections.length + briefings.length + notices.length === 0) return false;
  const said = [verdict, objections.map(({ reason }) => reason), briefings.length, notices];
  const path = stateFile(env, 'answers', [delivery.eventId, said]);
  try {
    writeStateFile(path, delivery.entry, 'wx');
    return false;
  } catch (error) {
    // The same entry gets the same event again when an agent repeats itself.
    return errorCode(error) === 'EEXIST' && readIfPresent(path) !== delivery.entry;
  }
}
