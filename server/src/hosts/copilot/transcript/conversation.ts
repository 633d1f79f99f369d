import type { Transcript } from '../../../hook/index.ts';
import { asObject, asString, placedLinesFromEnd } from '../../../system/index.ts';
import { transcriptOfItems } from '../../transcripts/item-entries.ts';
import { asOneTurn, type Item } from '../../transcripts/items.ts';
import { type JsonLine, jsonLineOf } from '../../transcripts/json-lines.ts';
import { answerOf, type Completion, itemOfCall, startsCall } from './calls.ts';
import { eventOf, isBookkeeping, type SessionEvent, speechOf } from './events.ts';
import { shellSubject, statusOfNotification } from './shell-result.ts';

/** Reading from the end, all that is known of a call comes before the call. Both are by the call's id. */
interface LaterEvents {
  readonly completions: Map<string, Completion>;
  readonly subagents: Map<string, { readonly agentId: string | undefined; readonly finishedAt: string | undefined }>;
}

/** The conversation of the main agent or of a subagent, as it stood when the file was `end` bytes long. */
export function transcriptAt(path: string, agentId?: string, end?: number): Transcript {
  const own = () => itemsFromEnd(path, agentId, end);
  return transcriptOfItems(agentId === undefined ? own : () => asOneTurn(own()), (id) => {
    const items = () => itemsFromEnd(path, id, end);
    // The oldest clients do not record what a subagent does.
    for (const item of items()) if (item.kind !== 'prompt') return items;
    return undefined;
  });
}

/** The folder is left empty: the event that names it comes earlier, and the hook's own event has the latest. */
function* itemsFromEnd(path: string, agentId: string | undefined, end: number | undefined): Generator<Item> {
  const later: LaterEvents = { completions: new Map(), subagents: new Map() };
  for (const placed of placedLinesFromEnd(path, end)) {
    if (isBookkeeping(placed.bytes)) continue;
    const { record, again } = jsonLineOf(path, placed);
    const event = eventOf(record);
    const callId = asString(event.data.toolCallId) ?? '';
    if (event.type.startsWith('subagent.')) {
      const isStart = event.type === 'subagent.started';
      if (isStart && event.agentId === agentId) return;
      const finishedAt = later.subagents.get(callId)?.finishedAt ?? (isStart ? undefined : event.time);
      later.subagents.set(callId, { agentId: event.agentId, finishedAt });
    } else if (event.agentId === agentId) {
      if (event.type === 'tool.execution_complete') later.completions.set(callId, completionOf(event, again));
      const item = itemOf(event, callId, later);
      if (item) yield item;
    }
  }
}

function completionOf({ data }: SessionEvent, again: JsonLine['again']): Completion {
  return { failed: data.success === false, data: () => eventOf(again()).data };
}

function itemOf(event: SessionEvent, callId: string, { completions, subagents }: LaterEvents): Item | undefined {
  if (!startsCall(event)) return speechOf(event, '') ?? itemOfNotification(event);
  const [completion, subagent] = [completions.get(callId), subagents.get(callId)];
  completions.delete(callId);
  if (!subagent) return itemOfCall(event, completion, '');
  const report = completion ? answerOf(completion.data()).output : '';
  return { kind: 'delegation', ...subagent, report, time: event.time, cwd: '' };
}

export function itemOfNotification({ data, time }: SessionEvent): Item | undefined {
  const origin = { time, cwd: '', isUnasked: true };
  const { type, shellId, exitCode, agentId } = asObject(data.kind);
  if (type === 'agent_idle' || type === 'agent_completed') {
    return { ...origin, kind: 'delegation', agentId: asString(agentId), finishedAt: time, report: '' };
  }
  if (typeof shellId !== 'string') return undefined;
  const answer = () => ({ failed: false, output: statusOfNotification(exitCode) });
  return { ...origin, kind: 'tool', name: 'notification', input: {}, subject: shellSubject(shellId), answer };
}
