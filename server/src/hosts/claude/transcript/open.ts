import { basename, dirname, join } from 'node:path';
import type { HookEvent, Transcript } from '../../../hook/index.ts';
import {
  type Environment,
  hasContent,
  linesFromEnd,
  listFolder,
  placedLinesFromEnd,
  readPart,
} from '../../../system/index.ts';
import { configFolder } from '../wiring/target.ts';
import { WORKFLOW, workflowOf } from './calls.ts';
import { entriesIn } from './entries.ts';
import { isMessage, parseRecord } from './records.ts';

export interface ClaudeTranscript extends Transcript {
  /** Last first. Each call reads afresh. */
  readonly lines: () => Iterable<Buffer>;
  readonly subagent: (id: string) => ClaudeTranscript | undefined;
}

const SAFE_ID = /^[\w-]+$/;
const AGENT_FILE = /^agent-.*\.jsonl$/;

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
  const subagent = (id: string) =>
    id.startsWith(WORKFLOW) ? findWorkflow(path, id.slice(WORKFLOW.length), lines()) : findSubagent(path, id);
  function* rereadable() {
    for (const { bytes, offset } of placedLinesFromEnd(path, end)) {
      const { length } = bytes;
      yield { bytes, again: () => readPart(path, offset, length) };
    }
  }
  return { lines, ownEntries: () => entriesIn(rereadable()), subagent };
}

/** A transcript given as parsed records, oldest first. */
export function transcriptOf(records: readonly unknown[]): ClaudeTranscript {
  function* lines() {
    for (const record of records.toReversed()) yield Buffer.from(JSON.stringify(record));
  }
  const ownEntries = () => entriesIn(Array.from(lines(), (bytes) => ({ bytes, again: () => bytes })));
  return { lines, ownEntries, subagent: () => undefined };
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
  const name = `agent-${id}.jsonl`;
  const workflows = join(subagentsFolder(parentPath), 'workflows');
  const inWorkflow = () => listFolder(workflows).map((run) => join(workflows, run.name, name));
  // Older clients write it beside the parent, which is also where a subagent's own subagents are.
  const path =
    [join(subagentsFolder(parentPath), name), join(dirname(parentPath), name)].find(hasContent) ??
    inWorkflow().find(hasContent);
  return path === undefined ? undefined : transcriptAt(path);
}

/** The agents of a workflow, as one. Its notification names the task, and only its launch names the run. */
function findWorkflow(parentPath: string, taskId: string, lines: Iterable<Buffer>): ClaudeTranscript | undefined {
  for (const line of lines) {
    const launches = line.includes(taskId) ? (parseRecord(line)?.results ?? []).map(workflowOf) : [];
    const runId = launches.find((launch) => launch?.taskId === taskId)?.runId;
    if (!runId || !SAFE_ID.test(runId)) continue;
    const folder = join(subagentsFolder(parentPath), 'workflows', runId);
    const paths = listFolder(folder).flatMap(({ name }) => (AGENT_FILE.test(name) ? join(folder, name) : []));
    const agents = paths.filter(hasContent).map((path) => transcriptAt(path));
    if (agents.length === 0) return undefined;
    return {
      lines: () => agents.flatMap((agent) => [...agent.lines()]),
      ownEntries: () => agents.flatMap((agent) => [...agent.ownEntries()]),
      subagent: (id) => findSubagent(parentPath, id),
    };
  }
  return undefined;
}

function subagentsFolder(parentPath: string): string {
  return join(dirname(parentPath), basename(parentPath, '.jsonl'), 'subagents');
}
