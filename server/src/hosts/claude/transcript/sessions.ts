import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { type Environment, ignoresCase, isWithin, kindOfPath, withDrive } from '../../../system/index.ts';
import { startFolderOf } from './folders.ts';
import { sessionsFolder } from './open.ts';

/** Claude Code cuts a longer folder name here, and adds a hash. */
const LONGEST_NAME = 200;

/** Claude Code's own helpers do none of the user's work, and the hook does not judge them. */
export function isClientHelper(path: string): boolean {
  return /^agent-a(?:compact|prompt_suggestion|side_question)/.test(basename(path));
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

export function isOfSubagent(path: string): boolean {
  return basename(path).startsWith('agent-') || path.includes(`${sep}subagents${sep}`);
}

function transcriptsIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return transcriptsIn(path);
    return entry.name.endsWith('.jsonl') && statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

export function subagentsOf(path: string): string[] {
  const folder = join(path.replace(/\.jsonl$/, ''), 'subagents');
  return kindOfPath(folder) === 'folder' ? transcriptsIn(folder) : [];
}
