import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Environment, listOf, uniqueBy, UserError } from '../../system/index.ts';
import { AGENT_LABELS } from '../names.ts';
import { isClientHelper } from '../claude/transcript/sessions.ts';
import type { StoredSession } from './format.ts';
import { formatOf, FORMATS, hasTranscript } from './formats.ts';
import { firstPromptOf } from './turns.ts';

export interface PastSession {
  readonly path: string;
  /** As people know it. */
  readonly agent: string;
  readonly changedMs: number;
  /** It is read on each call. Undefined when nothing was asked of the agent, as in a session of only `/clear`. */
  readonly firstPrompt: () => string | undefined;
}

/** The sessions that began in a project, newest first. */
export function listSessions(projectFolder: string, env: Environment): PastSession[] {
  const project = realpathSync(projectFolder);
  const sessions = FORMATS.flatMap(({ agent, sessionsOf }) =>
    sessionsOf(project, env)
      .filter(({ path, isOfSubagent }) => !isOfSubagent && hasTranscript(path))
      .map(({ path, changedMs, firstPrompt }) => ({
        path,
        agent: AGENT_LABELS[agent],
        changedMs,
        firstPrompt: () => firstPrompt ?? firstPromptOf(path),
      })),
  );
  return sessions.sort((a, b) => b.changedMs - a.changedMs);
}

/** Says that no agent has a `noun` of a project, and where they were looked for. */
export function noSessionText(noun: string, projectFolder: string, env: Environment): string {
  const folders = listOf(FORMATS.map(({ sessionsFolder }) => sessionsFolder(env)));
  return `No agent has a ${noun} of ${projectFolder}. Run this where you start yours, or name a transcript. They were looked for in ${folders}.`;
}

/** The transcripts at `paths`, or else those of the project, oldest first. Finding none is a UserError. */
export function findTranscripts(paths: readonly string[], projectFolder: string, env: Environment): string[] {
  const found: Pick<StoredSession, 'path' | 'changedMs'>[] =
    paths.length > 0
      ? paths.flatMap(transcriptsAt).map((path) => ({ path, changedMs: changeTimeOf(path) }))
      : FORMATS.flatMap(({ sessionsOf }) => sessionsOf(realpathSync(projectFolder), env));
  if (found.length === 0) {
    throw new UserError(
      paths.length > 0
        ? `no transcript (*.jsonl or *.json) is in ${paths.join(', ')}`
        : noSessionText('transcript', projectFolder, env),
    );
  }
  return uniqueBy(found, ({ path }) => path)
    .filter(({ path }) => !isClientHelper(path))
    .sort((a, b) => a.changedMs - b.changedMs)
    .map(({ path }) => path);
}

function changeTimeOf(path: string): number {
  return existsSync(path) ? statSync(path).mtimeMs : 0;
}

function transcriptsAt(given: string): string[] {
  const path = resolve(given);
  if (hasTranscript(path)) return [path, ...formatOf(path).subagentsOf(path)];
  if (!existsSync(path)) throw new UserError(`${given}: no such file or folder`);
  if (statSync(path).isDirectory()) return transcriptsIn(path);
  throw new UserError(`${given}: empty, unreadable or not a regular file`);
}

/** Most `.json` files beside transcripts are something else, so only those in a known format count. */
function transcriptsIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return transcriptsIn(path);
    if (!/\.jsonl?$/.test(path) || !statSync(path, { throwIfNoEntry: false })?.isFile()) return [];
    return path.endsWith('.jsonl') || formatOf(path).agent !== 'claude' ? [path] : [];
  });
}
