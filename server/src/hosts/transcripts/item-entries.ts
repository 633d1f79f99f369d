import type { Transcript, TranscriptEntry } from '../../hook/index.ts';
import { lazy, shellWord } from '../../system/index.ts';
import { entryOfCall } from '../claude/transcript/calls.ts';
import type { Item, Origin, ToolItem, WrittenFile } from './items.ts';
import { type LaterOutput, type LaterOutputs, outputsSoFar } from './later-outputs.ts';

/** Last first. Each call reads afresh. */
export type ItemSource = () => Iterable<Item>;

/** The files that were written whole later in the turn, by path. */
type WrittenLater = Map<string, { wasDeleted: boolean }>;

export function transcriptOfItems(items: ItemSource, subagent: (id: string) => ItemSource | undefined): Transcript {
  return {
    ownEntries: () => entriesOfItems(items()),
    subagent(id) {
      const source = subagent(id);
      return source && transcriptOfItems(() => workIn(source()), subagent);
    },
  };
}

/** A subagent's prompt starts no turn of its parent, and its words close none. */
function* workIn(items: Iterable<Item>): Generator<Item> {
  for (const item of items) if (!('text' in item)) yield item;
}

function* entriesOfItems(items: Iterable<Item>): Generator<TranscriptEntry> {
  const reports: LaterOutput[] = [];
  const written: WrittenLater = new Map();
  for (const item of items) {
    if (item.kind === 'prompt') written.clear();
    const later = outputsSoFar(reports);
    if (item.kind === 'shell') reports.push({ subject: item.command, text: () => item.result(later).output });
    if (item.kind === 'tool' && item.subject)
      reports.push({ subject: item.subject, text: () => item.answer()?.output });
    yield* entriesOfItem(item, later, written);
  }
}

function entriesOfItem(item: Item, later: LaterOutputs, written: WrittenLater): TranscriptEntry[] {
  const origin = { time: item.time, cwd: item.cwd };
  switch (item.kind) {
    case 'feedback':
    case 'interruption':
      return [];
    case 'shell': {
      const { kind, command, dialect, isUnasked: byUser } = item;
      const result = lazy(() => item.result(later));
      return [{ ...origin, kind, command, dialect, byUser, result, laterReadsOf: later.onLog }];
    }
    case 'write':
      if (item.failed) return item.files.map(({ path }) => ({ ...origin, kind: 'failed-edit', path }));
      return item.files.toReversed().flatMap((file) => entriesOfFile(file, origin, written));
    case 'tool':
      if (item.name.startsWith('mcp__')) return entriesOfMcpCall(item, item.answer, origin, later);
      return [{ ...origin, kind: 'tool', name: item.name, isPoll: item.isPoll === true, result: item.answer }];
    case 'delegation':
      return [item];
    default:
      return [{ ...origin, kind: item.kind, text: item.text }];
  }
}

function entriesOfFile(file: WrittenFile, origin: Origin, written: WrittenLater): TranscriptEntry[] {
  const { path, movedTo, replacements = [], rewrite } = file;
  const edit = { ...origin, kind: 'edit', path: movedTo ?? path, replacements } as const;
  if (rewrite) {
    const earlier = { wasDeleted: false };
    written.set(path, earlier);
    return [{ ...edit, rewrite: () => (earlier.wasDeleted ? { ...rewrite(), before: undefined } : rewrite()) }];
  }
  if (!file.isDeleted) return movedTo === undefined ? [edit] : [edit, fileCommand(['mv', path, movedTo], origin)];
  // To delete a file and then add it is how a model rewrites it, which is one edit.
  const later = written.get(path);
  if (later) later.wasDeleted = true;
  return later ? [] : [fileCommand(['rm', path], origin)];
}

/** The ledger knows a removal or a move by the command that does it. */
export function fileCommand(words: readonly string[], origin: Origin): TranscriptEntry {
  const result = () => ({ ending: 'exited', exitCode: 0, output: '' }) as const;
  const command = words.map((word) => shellWord(word)).join(' ');
  return { ...origin, kind: 'shell', command, dialect: 'posix', result, laterReadsOf: () => [] };
}

/** An MCP server has the same tools under every agent. */
export function entriesOfMcpCall(
  { name, input }: Pick<ToolItem, 'name' | 'input'>,
  answer: ToolItem['answer'],
  origin: Origin,
  later: LaterOutputs,
): TranscriptEntry[] {
  const read = () => {
    const given = answer();
    return given && { callId: '', text: given.output, isError: given.failed, denied: false, details: {}, ...origin };
  };
  const entry = entryOfCall({ id: '', name, input }, { mayBeError: true, read }, origin, later);
  return entry ? [entry] : [];
}
