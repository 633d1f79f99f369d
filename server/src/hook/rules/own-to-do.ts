import type { HookEvent } from '../event.ts';
import type { RuleContext } from '../rule.ts';
import { waitUntil } from '../transcript/transcript.ts';

/** An agent that works alone shares its files with nobody, and its closing message is judged anyway. */
export function isSparedToDo(event: HookEvent, context: RuleContext): boolean {
  if (context.config.tasks === 'all' || event.task?.inTeam || event.subagent) return false;
  const canBeRead = () => context.openTranscript(event) !== undefined;
  // In the first reply of a conversation, nothing may be on disk yet.
  return event.transcriptPath ? waitUntil(canBeRead, context.sleep) : canBeRead();
}
