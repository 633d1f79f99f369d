import { asObject, asString, linesFromStart, parseJsonObject } from '../../../system/index.ts';
import { firstRecordOf } from '../../transcripts/json-lines.ts';

/** What the first line of a rollout says. */
export interface Header {
  readonly id: string;
  readonly cwd: string;
  /** A `helper` is the client's own, such as the one that reviews approvals. It does none of the user's work. */
  readonly owner: 'main' | 'subagent' | 'helper';
  readonly isFork: boolean;
  /** A fork that holds no copy of its history goes on from this many bytes of another thread's rollout. */
  readonly base: { readonly id: string; readonly end: number } | undefined;
  /** Each command has a record of its own, also one that a script ran. */
  readonly recordsCommands: boolean;
}

export function startsRollout(head: string, path: string): boolean {
  return head.includes('"payload"') && readHeader(path) !== undefined;
}

/** Undefined for a file that is no rollout. */
export function readHeader(path: string): Header | undefined {
  const record = firstRecordOf(path);
  if (record.type !== 'session_meta') return undefined;
  const meta = asObject(record.payload);
  const { subagent, internal } = asObject(meta.source);
  const isSpawned = asObject(subagent).thread_spawn !== undefined;
  const { thread_id: baseId, end_byte_offset: end } = asObject(meta.history_base);
  return {
    id: asString(meta.id) ?? '',
    cwd: asString(meta.cwd) ?? '',
    owner: isSpawned ? 'subagent' : (subagent ?? internal) ? 'helper' : 'main',
    isFork: Boolean(meta.forked_from_id),
    base: typeof baseId === 'string' && typeof end === 'number' ? { id: baseId, end } : undefined,
    recordsCommands: meta.history_mode === 'paginated',
  };
}

/**
 * Where the agent's own records begin. A forked subagent's file starts with a copy of its parent's history. Ids sort by
 * time, so its first turn is the first with a later id than its own.
 */
export function ownStartOf(path: string, { id, owner, isFork }: Header): number {
  if (owner === 'main' || !isFork) return 0;
  for (const { bytes, offset } of linesFromStart(path)) {
    if (!bytes.includes('"task_started"')) continue;
    const turnId = asString(asObject(parseJsonObject(bytes.toString())?.payload).turn_id);
    if (turnId !== undefined && turnId > id) return offset;
  }
  return 0;
}
