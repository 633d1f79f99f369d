import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { claudeConfigFolder, type Environment, linesFromEnd } from '../../system/index.ts';
import type { HookEvent } from '../event.ts';
import { isMessage } from './records.ts';

/** One agent's record of a conversation. Nothing is read until someone asks for lines. */
export interface Transcript {
  /** The lines, last first. Each call reads afresh. */
  readonly lines: () => Iterable<Buffer>;
  readonly subagent: (id: string) => Transcript | undefined;
}

const SAFE_ID = /^[\w-]+$/;

/** The transcript of the agent that an event comes from, if it can be read. */
export function openTranscript(event: HookEvent, env: Environment): Transcript | undefined {
  const transcript = findTranscript(event, env);
  // A file in another format would look like a conversation in which nothing was edited or run.
  for (const line of transcript?.lines() ?? []) if (isMessage(line)) return transcript;
  return undefined;
}

function findTranscript(event: HookEvent, env: Environment): Transcript | undefined {
  const { transcriptPath, sessionId, subagent } = event;
  // Other hosts keep other formats, in which we would see that nothing ever ran.
  if (event.host !== 'claude-code') return undefined;
  if (hasContent(subagent?.transcriptPath)) return transcriptAt(subagent.transcriptPath);
  if (!transcriptPath) return undefined;

  const path = hasContent(transcriptPath) ? transcriptPath : findById(sessionId, env);
  if (!path) return undefined;
  return subagent ? transcriptAt(path).subagent(subagent.id) : transcriptAt(path);
}

/** The transcript in a file, as it stood when the file was `end` bytes long. */
export function transcriptAt(path: string, end?: number): Transcript {
  return { lines: () => linesFromEnd(path, end), subagent: (id) => findSubagent(path, id) };
}

/** A transcript given as parsed records, oldest first. */
export function transcriptOf(records: readonly unknown[]): Transcript {
  return {
    *lines() {
      for (const record of records.toReversed()) yield Buffer.from(JSON.stringify(record));
    },
    subagent: () => undefined,
  };
}

/** A path that is safe to read: a FIFO would hang the hook. */
export function hasContent(path: string | undefined): path is string {
  if (!path) return false;
  try {
    accessSync(path, constants.R_OK);
    const stats = statSync(path);
    return stats.isFile() && stats.size > 0;
  } catch {
    return false;
  }
}

/** In a git worktree, the event can name another project's folder than the one that the transcript is in. */
function findById(sessionId: string | undefined, env: Environment): string | undefined {
  if (!sessionId || !SAFE_ID.test(sessionId)) return undefined;
  const projects = join(claudeConfigFolder(env), 'projects');
  try {
    return readdirSync(projects)
      .map((project) => join(projects, project, `${sessionId}.jsonl`))
      .find(hasContent);
  } catch {
    return undefined;
  }
}

function findSubagent(parentPath: string, id: string): Transcript | undefined {
  if (!SAFE_ID.test(id)) return undefined;
  const folder = dirname(parentPath);
  const name = `agent-${id}.jsonl`;
  // Older clients write it beside the parent, which is also where a subagent's own subagents are.
  const path = [join(folder, basename(parentPath, '.jsonl'), 'subagents', name), join(folder, name)].find(hasContent);
  return path === undefined ? undefined : transcriptAt(path);
}
