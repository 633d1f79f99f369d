import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Environment, listOf, uniqueBy, UserError } from '../../system/index.ts';
import { AGENT_LABELS } from '../names.ts';
import { isClientHelper } from '../claude/transcript/sessions.ts';
import type { StoredSession } from './format.ts';
import { formatOf, FORMATS, hasTranscript, KNOWN_FORMATS } from './formats.ts';
import { changeTimeOf } from './stored-files.ts';
import { firstPromptOf } from './turns.ts';

export interface PastSession {
  readonly path: string;
  /** As people know it. */
  readonly agent: string;
  readonly changedMs: number;
  /** It is read on each call. Undefined when nothing was asked of the agent, as in a session of only `/clear`. */
  readonly firstPrompt: () => string | undefined;
}

/** The sessions that began in a project, newest first. An agent whose sessions cannot be listed adds to `problems`. */
export function listSessions(projectFolder: string, env: Environment, problems: Set<string>): PastSession[] {
  const project = realpathSync(projectFolder);
  const sessions = FORMATS.flatMap((format) =>
    orNoted(() => format.sessionsOf(project, env), problems)
      .filter(({ path, isOfSubagent }) => !isOfSubagent && hasTranscript(path))
      .map(({ path, changedMs, firstPrompt }) => ({
        path,
        agent: AGENT_LABELS[format.agent],
        changedMs,
        firstPrompt: () => firstPrompt ?? firstPromptIfReadable(path),
      })),
  );
  return sessions.sort((a, b) => b.changedMs - a.changedMs);
}

/** One that cannot be read stays in the list, and says why when it is opened. */
function firstPromptIfReadable(path: string): string | undefined {
  try {
    return firstPromptOf(path);
  } catch (error) {
    if (error instanceof UserError) return '';
    throw error;
  }
}

function orNoted<Found>(find: () => Found[], problems: Set<string>): Found[] {
  try {
    return find();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    problems.add(error.message);
    return [];
  }
}

/** Says that no agent has a `noun` of a project and where they were looked for, or else what kept one from being found. */
export function noSessionText(noun: string, projectFolder: string, env: Environment, problems: Set<string>): string {
  if (problems.size > 0) return [...problems].join('\n');
  const folders = listOf(FORMATS.map(({ sessionsFolder }) => sessionsFolder(env)));
  return `No agent has a ${noun} of ${projectFolder}. Run this where you start yours, or name a transcript. They were looked for in ${folders}.`;
}

/** The transcripts at `paths`, or else those of the project, oldest first. Finding none is a UserError. */
export function findTranscripts(
  paths: readonly string[],
  projectFolder: string,
  env: Environment,
  problems: Set<string>,
): string[] {
  const sessions: Pick<StoredSession, 'path' | 'changedMs'>[] =
    paths.length > 0
      ? paths.flatMap(transcriptsAt).map((path) => ({ path, changedMs: changeTimeOf(path) }))
      : FORMATS.flatMap(({ sessionsOf }) => orNoted(() => sessionsOf(realpathSync(projectFolder), env), problems));
  if (sessions.length === 0) {
    throw new UserError(
      paths.length > 0
        ? `no transcript is in ${paths.join(', ')}. Truthgate reads *.jsonl and *.json files in ${KNOWN_FORMATS}.`
        : noSessionText('transcript', projectFolder, env, problems),
    );
  }
  const subagents = sessions.flatMap(({ path, changedMs }) =>
    orNoted(() => formatOf(path).subagentsOf(path), problems).map((each) => ({
      path: each,
      changedMs: changeTimeOf(each) || changedMs,
    })),
  );
  return uniqueBy([...sessions, ...subagents], ({ path }) => path)
    .filter(({ path }) => !isClientHelper(path))
    .sort((a, b) => a.changedMs - b.changedMs)
    .map(({ path }) => path);
}

function transcriptsAt(given: string): string[] {
  const path = resolve(given);
  if (hasTranscript(path)) return [path];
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
