import type { Transcript, TranscriptEntry } from '../../hook/index.ts';
import { lazy, shellWord } from '../../system/index.ts';
import { entryOfCall } from '../claude/transcript/calls.ts';
import type { Item, Origin, ToolItem, WrittenFile } from './items.ts';
import { type LaterOutput, type LaterOutputs, outputsSoFar } from './later-outputs.ts';

/** Last first. Each call reads afresh. */
export type ItemSource = () => Iterable<Item>;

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
  for (const item of items) {
    const later = outputsSoFar(reports);
    if (item.kind === 'shell') reports.push({ subject: item.command, text: () => item.result(later).output });
    if (item.kind === 'tool' && item.subject)
      reports.push({ subject: item.subject, text: () => item.answer()?.output });
    yield* entriesOfItem(item, later);
  }
}

function entriesOfItem(item: Item, later: LaterOutputs): TranscriptEntry[] {
  const origin = { time: item.time, cwd: item.cwd };
  switch (item.kind) {
    case 'feedback':
    case 'interruption':
      return [];
    case 'shell': {
      const { kind, command, dialect } = item;
      return [{ ...origin, kind, command, dialect, result: lazy(() => item.result(later)), laterReadsOf: later.onLog }];
    }
    case 'write':
      if (item.failed) return item.files.map(({ path }) => ({ ...origin, kind: 'failed-edit', path }));
      return item.files.toReversed().flatMap((file) => entriesOfFile(file, origin));
    case 'tool':
      if (item.name.startsWith('mcp__')) return entriesOfMcpCall(item, origin, later);
      return [{ ...origin, kind: 'tool', name: item.name, isPoll: item.isPoll === true, result: item.answer }];
    case 'delegation':
      return [item];
    default:
      return [{ ...origin, kind: item.kind, text: item.text }];
  }
}

function entriesOfFile(file: WrittenFile, origin: Origin): TranscriptEntry[] {
  const { path, movedTo, replacements = [], rewrite } = file;
  if (file.isDeleted) return [fileCommand(['rm', path], origin)];
  const edit: TranscriptEntry = { ...origin, kind: 'edit', path: movedTo ?? path, replacements, rewrite };
  return movedTo === undefined ? [edit] : [edit, fileCommand(['mv', path, movedTo], origin)];
}

/** The ledger knows a removal or a move by the command that does it. */
function fileCommand(words: readonly string[], origin: Origin): TranscriptEntry {
  const result = () => ({ ending: 'exited', exitCode: 0, output: '' }) as const;
  const command = words.map((word) => shellWord(word)).join(' ');
  return { ...origin, kind: 'shell', command, dialect: 'posix', result, laterReadsOf: () => [] };
}

/** An MCP server has the same tools under every agent. */
function entriesOfMcpCall({ name, input, answer }: ToolItem, origin: Origin, later: LaterOutputs): TranscriptEntry[] {
  const read = () => {
    const given = answer();
    return given && { callId: '', text: given.output, isError: given.failed, denied: false, details: {}, ...origin };
  };
  const entry = entryOfCall({ id: '', name, input }, { mayBeError: true, read }, origin, later);
  return entry ? [entry] : [];
}
