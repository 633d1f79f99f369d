import { basename, dirname, join } from 'node:path';
import type { HookEvent, Transcript } from '../../../hook/index.ts';
import { type Environment, hasContent, linesFromEnd, listFolder } from '../../../system/index.ts';
import { configFolder } from '../wiring/target.ts';
import { entriesIn } from './entries.ts';
import { isMessage } from './records.ts';

export interface ClaudeTranscript extends Transcript {
  /** Last first. Each call reads afresh. */
  readonly lines: () => Iterable<Buffer>;
  readonly subagent: (id: string) => ClaudeTranscript | undefined;
}

const SAFE_ID = /^[\w-]+$/;

export function openTranscript(event: HookEvent, env: Environment): Transcript | undefined {
  const transcript = findTranscript(event, env);
  // A file in another format would look like a conversation in which nothing was edited or run.
  for (const line of transcript?.lines() ?? []) if (isMessage(line)) return transcript;
  return undefined;
}

function findTranscript(event: HookEvent, env: Environment): ClaudeTranscript | undefined {
  const { transcriptPath, sessionId, subagent } = event;
  if (hasContent(subagent?.transcriptPath)) return transcriptAt(subagent.transcriptPath);
  if (!transcriptPath) return undefined;

  const path = hasContent(transcriptPath) ? transcriptPath : findById(sessionId, env);
  if (!path) return undefined;
  return subagent ? transcriptAt(path).subagent(subagent.id) : transcriptAt(path);
}

/** The transcript in a file, as it stood when the file was `end` bytes long. */
export function transcriptAt(path: string, end?: number): ClaudeTranscript {
  const lines = () => linesFromEnd(path, end);
  return { lines, ownEntries: () => entriesIn(lines()), subagent: (id) => findSubagent(path, id) };
}

/** A transcript given as parsed records, oldest first. */
export function transcriptOf(records: readonly unknown[]): ClaudeTranscript {
  function* lines() {
    for (const record of records.toReversed()) yield Buffer.from(JSON.stringify(record));
  }
  return { lines, ownEntries: () => entriesIn(lines()), subagent: () => undefined };
}

export function sessionsFolder(env: Environment): string {
  return join(configFolder(env), 'projects');
}

/** In a git worktree, the event can name another project's folder than the one that the transcript is in. */
function findById(sessionId: string | undefined, env: Environment): string | undefined {
  if (!sessionId || !SAFE_ID.test(sessionId)) return undefined;
  const projects = sessionsFolder(env);
  const paths = listFolder(projects).map(({ name }) => join(projects, name, `${sessionId}.jsonl`));
  return paths.find(hasContent);
}

function findSubagent(parentPath: string, id: string): ClaudeTranscript | undefined {
  if (!SAFE_ID.test(id)) return undefined;
  const folder = dirname(parentPath);
  const name = `agent-${id}.jsonl`;
  // Older clients write it beside the parent, which is also where a subagent's own subagents are.
  const path = [join(folder, basename(parentPath, '.jsonl'), 'subagents', name), join(folder, name)].find(hasContent);
  return path === undefined ? undefined : transcriptAt(path);
}
