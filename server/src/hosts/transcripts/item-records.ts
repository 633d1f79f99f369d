import type { HookEvent } from '../../hook/index.ts';
import { pullRequestCall } from '../common.ts';
import type { PastRecord, TranscriptEnd } from './format.ts';
import type { Item } from './items.ts';

export type Place = Pick<PastRecord, 'line' | 'position' | 'subagentId'>;

/** `afterCall` is where the transcript holds the call, which these clients record before they ask the hook. */
export function recordOfItem(item: Item, place: Place, afterCall = place.position): PastRecord {
  const base = { ...place, time: item.time, cwd: item.cwd, text: '' };
  switch (item.kind) {
    case 'prompt':
      return { ...base, speaker: 'person', text: item.text };
    case 'remark':
      return { ...base, speaker: 'agent', text: item.text, goesOn: item.goesOn };
    case 'summary':
      return { ...base, speaker: 'client' };
    case 'feedback':
    case 'interruption':
      return { ...base, speaker: 'client', signal: item.kind };
    default: {
      if (item.isUnasked) return { ...base, speaker: 'client' };
      const subagent = place.subagentId === undefined ? undefined : { id: place.subagentId };
      const event: HookEvent = { name: 'PreToolUse', cwd: item.cwd, message: '', subagent, ...actionOf(item) };
      return { ...base, speaker: 'agent', goesOn: true, calls: [{ event, position: () => afterCall }] };
    }
  }
}

/** A transcript that is one document has no line for each record, so its items are counted in their place. */
export function* recordsOfItems(items: readonly Item[], subagentId?: string): Generator<PastRecord | TranscriptEnd> {
  for (const [position, item] of items.entries())
    yield recordOfItem(item, { line: position + 1, position, subagentId });
  yield { position: items.length };
}

export function positionOfItem(items: readonly Item[], line: number): number | undefined {
  return line <= items.length ? line - 1 : undefined;
}

function actionOf(item: Item): Pick<HookEvent, 'shell' | 'writtenPaths' | 'pullRequestBody'> {
  if (item.kind === 'shell') return { shell: { command: item.command, dialect: item.dialect } };
  if (item.kind === 'write') {
    return { writtenPaths: item.files.flatMap(({ path, movedTo }) => (movedTo ? [path, movedTo] : [path])) };
  }
  return item.kind === 'tool' ? pullRequestCall(item.name, item.input) : {};
}
