import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { type Environment, hasContent, ignoresCase, isWithin, UserError, withDrive } from '../../../system/index.ts';
import { sessionsFolder } from './open.ts';
import { startFolderOf } from './replay.ts';
import { firstPromptOf } from './turns.ts';

/** Claude Code cuts a longer folder name here, and adds a hash. */
const LONGEST_NAME = 200;

/** Claude Code's own helpers do none of the user's work, and the hook does not judge them. */
const CLIENT_HELPER = /^agent-a(?:compact|prompt_suggestion|side_question)/;

export interface PastSession {
  readonly path: string;
  readonly changedMs: number;
  /** It is read on each call. Undefined when nothing was asked of the agent, as in a session of only `/clear`. */
  readonly firstPrompt: () => string | undefined;
}

/** The sessions that began in a project, newest first, and the folder that holds those of every project. */
export function listSessions(projectFolder: string, env: Environment) {
  const sessions = sessionsOf(realpathSync(projectFolder), env)
    .filter((path) => !isOfSubagent(path) && hasContent(path))
    .map((path): PastSession => ({ path, changedMs: statSync(path).mtimeMs, firstPrompt: () => firstPromptOf(path) }));
  return { folder: sessionsFolder(env), sessions: sessions.sort((a, b) => b.changedMs - a.changedMs) };
}

/** The transcripts at `paths`, or else those of the project, oldest first. Finding none is a UserError. */
export function findTranscripts(paths: readonly string[], projectFolder: string, env: Environment): string[] {
  const found = paths.length > 0 ? paths.flatMap(transcriptsAt) : sessionsOf(realpathSync(projectFolder), env);
  if (found.length === 0) {
    throw new UserError(
      paths.length > 0
        ? `no transcript (*.jsonl) is in ${paths.join(', ')}`
        : `${sessionsFolder(env)} holds no transcript of ${projectFolder}. Run this where you start Claude Code, or name a path.`,
    );
  }
  return [...new Set(found)]
    .filter((path) => !CLIENT_HELPER.test(basename(path)))
    .map((path) => ({ path, changed: statSync(path).mtimeMs }))
    .sort((a, b) => a.changed - b.changed)
    .map(({ path }) => path);
}

/** The folders of a project where a session was started after a time. A worktree has its own copy of the settings. */
export function startFoldersSince(timeMs: number, project: string, env: Environment): string[] {
  // A subagent begins wherever its parent stood.
  const starts = sessionsOf(project, env)
    .filter((path) => !isOfSubagent(path) && statSync(path).mtimeMs > timeMs)
    .flatMap((path) => startFolderOf(path) || []);
  return [...new Set(starts)].filter((start) => isWithin(project, start) && !isWithin(join(project, '.claude'), start));
}

/**
 * The transcripts of the conversations that began in a project, given by its real path. Claude Code files each under
 * the folder where it began, spelled with dashes. A subfolder or worktree of `app` is then spelled like the unrelated
 * `app-old`, so there only the transcript itself can tell.
 */
export function sessionsOf(project: string, env: Environment): string[] {
  const projects = sessionsFolder(env);
  const fold = (name: string) => (ignoresCase(project) ? name.toLowerCase() : name);
  const dashed = fold(withDrive(project).replace(/[^a-zA-Z0-9]/g, '-'));
  const folders = existsSync(projects) ? readdirSync(projects, { withFileTypes: true }) : [];
  const beganInside = (path: string) => {
    const start = startFolderOf(path);
    return !!start && isWithin(project, start);
  };
  return folders
    .filter((entry) => !entry.isFile() && fold(entry.name).startsWith(dashed.slice(0, LONGEST_NAME)))
    .flatMap(({ name }) =>
      transcriptsIn(join(projects, name)).filter((path) => fold(name) === dashed || beganInside(path)),
    );
}

function isOfSubagent(path: string): boolean {
  return basename(path).startsWith('agent-') || path.includes(`${sep}subagents${sep}`);
}

function transcriptsIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return transcriptsIn(path);
    return entry.name.endsWith('.jsonl') && statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

function transcriptsAt(path: string): string[] {
  if (!existsSync(path)) throw new UserError(`${path}: no such file or folder`);
  if (statSync(path).isDirectory()) return transcriptsIn(resolve(path));
  const file = resolve(path);
  if (!hasContent(file)) throw new UserError(`${path}: empty, unreadable or not a regular file`);
  const subagents = join(file.replace(/\.jsonl$/, ''), 'subagents');
  return [file, ...(existsSync(subagents) ? transcriptsIn(subagents) : [])];
}
