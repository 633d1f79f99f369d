import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { claudeConfigFolder, type Environment, ignoresCase, isWithin, withDrive } from '../../system/index.ts';
import { replay } from './replay.ts';
import { hasContent } from './transcript.ts';

/** Claude Code cuts a longer folder name here, and adds a hash. */
const LONGEST_NAME = 200;

export function sessionsFolder(env: Environment): string {
  return join(claudeConfigFolder(env), 'projects');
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
    return start !== undefined && isWithin(project, start);
  };
  return folders
    .filter((entry) => !entry.isFile() && fold(entry.name).startsWith(dashed.slice(0, LONGEST_NAME)))
    .flatMap(({ name }) =>
      transcriptsIn(join(projects, name)).filter((path) => fold(name) === dashed || beganInside(path)),
    );
}

export function transcriptsIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return transcriptsIn(path);
    return entry.name.endsWith('.jsonl') && statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

/** Where the agent of a transcript began. */
export function startFolderOf(path: string): string | undefined {
  const [first] = hasContent(path) ? replay(path) : [];
  return first?.projectFolder || undefined;
}
