// The transcript of a conversation that is going on.
import { CLOSING_EVENTS, type HookContext, type HookEvent, type Transcript, waitUntil } from '../../hook/index.ts';
import type { Environment, JsonObject } from '../../system/index.ts';
import { openTranscript as ofClaude } from '../claude/transcript/open.ts';
import { openTranscript as ofCodex } from '../codex/transcript/open.ts';
import { openTranscript as ofCopilot } from '../copilot/transcript/open.ts';
import { openJournal } from '../cursor/journal.ts';
import { openTranscript as ofGemini } from '../gemini/transcript/open.ts';
import type { AgentName } from '../names.ts';
import { openTranscript as ofOpencode } from '../opencode/transcript/open.ts';

type Opener = (event: HookEvent, env: Environment, payload: JsonObject) => Transcript | undefined;

const OPENERS: Record<AgentName, Opener> = {
  claude: ofClaude,
  codex: ofCodex,
  gemini: ofGemini,
  copilot: ofCopilot,
  opencode: ofOpencode,
  cursor: openJournal,
};

export function openTranscript(agent: AgentName, ...[event, env, payload]: Parameters<Opener>): Transcript | undefined {
  return OPENERS[agent](event, env, payload);
}

/** The event with its closing message, and with its turn, which is known by the time of its prompt. */
export function complete(event: HookEvent, context: HookContext): HookEvent | undefined {
  const closes = CLOSING_EVENTS.includes(event.name);
  if (!closes && event.name !== 'PreToolUse') return event;
  const lacksMessage = closes && event.message === '';
  const transcript = context.openTranscript(event);
  if (!transcript) return lacksMessage && event.transcriptPath ? undefined : event;

  let { message } = event;
  // No host promises that the message is on disk yet.
  if (lacksMessage) waitUntil(() => (message = closingMessageIn(transcript)) !== '', context.sleep);
  return { ...event, message, promptId: promptTimeIn(transcript) ?? event.promptId };
}

function closingMessageIn(transcript: Transcript): string {
  const [last] = transcript.ownEntries();
  return last?.kind === 'remark' ? last.text : '';
}

function promptTimeIn(transcript: Transcript): string | undefined {
  for (const { kind, time } of transcript.ownEntries()) if (kind === 'prompt') return time || undefined;
  return undefined;
}
