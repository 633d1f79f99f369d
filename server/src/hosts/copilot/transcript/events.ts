import { asArray, asObject, asString, type JsonObject } from '../../../system/index.ts';
import { type Item, promptOrFeedback } from '../../transcripts/items.ts';

/** One line of `events.jsonl`. */
export interface SessionEvent {
  readonly type: string;
  readonly data: JsonObject;
  readonly time: string;
  /** The subagent that it is of, or about. Older clients name one by the call that started it. */
  readonly agentId: string | undefined;
}

export const FIRST_EVENT = /^(?:session|user|assistant|tool|hook|system)\.\w+$/;

const TYPE = /^\{"type":"([^"]+)"/;
const READ_TYPES =
  /^(?:(?:user|assistant)\.message|abort|system\.notification|subagent\.(?:started|completed|failed)|tool\.(?:execution_(?:start|complete)|user_requested)|session\.(?:start|resume|context_changed|compaction_complete|task_complete))$/;
const CLIENT_TEXT = /^\s*<(?:system_notification|system_reminder|skill-context)\b/;
const ADDED_SOURCE = /^(?:skill|agent|system|hook|autopilot|instruction)/;

/** Most of a transcript's bytes are in events that say nothing of the work, such as the input of each hook. */
export function isBookkeeping(line: Buffer): boolean {
  const type = TYPE.exec(line.toString('latin1', 0, 80))?.[1];
  return type !== undefined && !READ_TYPES.test(type);
}

export function eventOf(record: JsonObject): SessionEvent {
  const [type, data] = [asString(record.type) ?? '', asObject(record.data)];
  const parentCall = type.startsWith('subagent.') ? data.toolCallId : data.parentToolCallId;
  return { type, data, time: asString(record.timestamp) ?? '', agentId: asString(record.agentId ?? parentCall) };
}

/** What the user or the agent said in an event, if anything. */
export function speechOf({ type, data, time, agentId }: SessionEvent, cwd: string): Item | undefined {
  const text = asString(data.content ?? data.summaryContent ?? data.summary) ?? '';
  if (type === 'abort') return { kind: 'interruption', text: '', time, cwd };
  if (!text.trim()) return undefined;
  switch (type) {
    case 'user.message': {
      const speech = promptOrFeedback(text, { time, cwd });
      // What a skill or another agent adds has a `source`. To a subagent, its parent is the user.
      const isOwn = agentId !== undefined || !ADDED_SOURCE.test(asString(data.source) ?? '');
      const isAsked = isOwn && data.isAutopilotContinuation !== true && !CLIENT_TEXT.test(text);
      return isAsked || speech.kind === 'feedback' ? speech : undefined;
    }
    case 'assistant.message':
      return { kind: 'remark', text, goesOn: asArray(data.toolRequests).length > 0, time, cwd };
    // In autopilot, the agent closes its turn with a call that holds its summary.
    case 'session.task_complete':
      return { kind: 'remark', text, goesOn: data.success === false, time, cwd };
    case 'session.compaction_complete':
      return { kind: 'summary', text, time, cwd };
    default:
      return undefined;
  }
}

/** The folder that the session is in from this event on. */
export function folderOf({ type, data }: SessionEvent): string | undefined {
  return type.startsWith('session.') ? asString(asObject(data.context).cwd ?? data.cwd) : undefined;
}
