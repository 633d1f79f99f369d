import { join } from 'node:path';
import type { HookEvent, Transcript } from '../../../hook/index.ts';
import {
  asString,
  type Environment,
  hasContent,
  type JsonObject,
  linesFromEnd,
  listFolder,
  parseJsonObject,
  readEnding,
  sleep,
} from '../../../system/index.ts';
import { firstRecordOf } from '../../transcripts/json-lines.ts';
import { changeTimeOf } from '../../transcripts/stored-files.ts';
import { copilotHome } from '../home.ts';
import { transcriptAt } from './conversation.ts';
import { FIRST_EVENT } from './events.ts';

const SAFE_ID = /^[\w-]+$/;

const LONGEST_LAG_MS = 4000;
const PAUSE_MS = 10;
const RECENT_SESSIONS = 20;
const RECENT_BYTES = 256 * 1024;

export function openTranscript(event: HookEvent, env: Environment, payload: JsonObject): Transcript | undefined {
  const agentId = event.subagent?.id || undefined;
  const ids = [event.sessionId, asString(payload.parent_agent_id)].filter((id) => id !== undefined && SAFE_ID.test(id));
  const find = () =>
    [event.transcriptPath, ...ids.map((id) => fileOf(id ?? '', env))].find(hasContent) ??
    (agentId === undefined ? undefined : findByAgent(agentId, env));
  const sentMs = Date.parse(asString(payload.timestamp) ?? '');
  // The terminal writes the file while the hook runs, and records the hook's own start last. VS Code has no such file.
  const isTerminal = (env.COPILOT_PROJECT_DIR ?? event.transcriptPath) !== undefined;
  while (isTerminal && Math.abs(Date.now() - sentMs) < LONGEST_LAG_MS && !reaches(find(), sentMs)) sleep(PAUSE_MS);
  const path = find();
  if (path === undefined || !holdsEvents(path)) return undefined;
  // A subagent of which the file says nothing would look like one that did nothing.
  const transcript = transcriptAt(path, agentId);
  for (const _ of transcript.ownEntries()) return transcript;
  return undefined;
}

function reaches(path: string | undefined, timeMs: number): boolean {
  for (const line of path === undefined ? [] : linesFromEnd(path)) {
    const time = asString(parseJsonObject(line.toString())?.timestamp);
    if (time !== undefined) return Date.parse(time) >= timeMs;
  }
  return false;
}

export function holdsEvents(path: string): boolean {
  return FIRST_EVENT.test(asString(firstRecordOf(path).type) ?? '');
}

export function sessionsFolder(env: Environment): string {
  return join(copilotHome(env), 'session-state');
}

export function fileOf(sessionId: string, env: Environment): string {
  return join(sessionsFolder(env), sessionId, 'events.jsonl');
}

/** The event of a subagent's subagent names neither the session nor its file, which is among those written last. */
function findByAgent(agentId: string, env: Environment): string | undefined {
  const files = listFolder(sessionsFolder(env)).map(({ name }) => fileOf(name, env));
  const newest = files
    .filter(hasContent)
    .map((path) => ({ path, changedMs: changeTimeOf(path) }))
    .sort((a, b) => b.changedMs - a.changedMs);
  return newest
    .slice(0, RECENT_SESSIONS)
    .find(({ path }) => readEnding(path, RECENT_BYTES).includes(`"agentId":"${agentId}"`))?.path;
}
