import { isDeepStrictEqual } from 'node:util';
import type { HookEvent, Transcript } from '../../../hook/index.ts';
import { asString, type Environment, type JsonObject } from '../../../system/index.ts';
import { type ItemSource, transcriptOfItems } from '../../transcripts/item-entries.ts';
import type { Item } from '../../transcripts/items.ts';
import { agentIdOf, sourceOf, subagentSourceOf } from './conversation.ts';
import { headerOf, subagentsOf } from './session-file.ts';

interface Subagent {
  readonly id: string;
  readonly items: ItemSource;
  readonly newest: Item;
}

/** An event inside a subagent looks like one of the main agent, and names the main agent's file. */
export function openTranscript(event: HookEvent, _env: Environment, payload: JsonObject): Transcript | undefined {
  // The event's own folder is that of its command, and the transcript's paths start from the project.
  const [path, cwd] = [event.transcriptPath, asString(payload.cwd) || event.cwd];
  if (path === undefined || !headerOf(path)) return undefined;
  const main = sourceOf(path, cwd);
  const transcriptOf = (items: ItemSource) => transcriptOfItems(items, (id) => subagentSourceOf(path, id, cwd));
  const [newest] = main();
  if (!newest) return undefined;
  if (!event.subagent && event.name === 'Stop') return transcriptOf(main);

  const atWork = subagentsSince(newest.time, path, cwd);
  if (!event.subagent) return transcriptOf(atWork.length > 0 ? () => withWorkSoFar(main(), atWork) : main);
  const reporting = atWork.length > 1 ? atWork.filter(({ newest: call }) => sends(call, payload)) : atWork;
  return reporting.length === 1 && reporting[0] ? transcriptOf(reporting[0].items) : undefined;
}

/** The main agent's file names a subagent only once that has ended, and nothing is added to it meanwhile. */
function subagentsSince(time: string, path: string, cwd: string): Subagent[] {
  return subagentsOf(path).flatMap((file) => {
    const items = sourceOf(file, cwd);
    const [newest] = items();
    return newest && newest.time > time ? { id: agentIdOf(file), items, newest } : [];
  });
}

function sends(call: Item, payload: JsonObject): boolean {
  return call.kind === 'tool' && !call.answer() && isDeepStrictEqual(call.input, payload.tool_input);
}

/** Puts what the subagents have done so far in place of the calls that wait for them. */
function* withWorkSoFar(items: Iterable<Item>, atWork: readonly Subagent[]): Generator<Item> {
  for (const { id, newest } of atWork) {
    yield { kind: 'delegation', agentId: id, finishedAt: newest.time, report: '', time: newest.time, cwd: newest.cwd };
  }
  for (const item of items) if (item.kind !== 'delegation' || item.finishedAt !== undefined) yield item;
}
