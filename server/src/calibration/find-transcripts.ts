import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { replay } from '../hook/transcript/replay.ts';
import { hasContent } from '../hook/transcript/transcript.ts';
import { UserError } from '../system/errors.ts';
import { claudeConfigFolder, type Environment } from '../system/folders.ts';
import { isWithin } from '../system/paths.ts';

/** Claude Code cuts a longer folder name here, and adds a hash. */
const LONGEST_NAME = 200;

/** Claude Code's own helpers close no work of the user's, and the hook lets them be. */
const CLIENT_HELPER = /^agent-a(?:compact|prompt_suggestion|side_question)/;

/** The transcripts at `paths`, or else those of the project, oldest first. Finding none is a UserError. */
export function findTranscripts(paths: readonly string[], projectFolder: string, env: Environment): string[] {
  const projects = join(claudeConfigFolder(env), 'projects');
  const found = paths.length > 0 ? paths.flatMap(transcriptsAt) : transcriptsOf(realpathSync(projectFolder), projects);
  if (found.length === 0) {
    throw new UserError(
      paths.length > 0
        ? `no transcript (*.jsonl) is in ${paths.join(', ')}`
        : `${projects} holds no transcript of ${projectFolder}. Run this where you start Claude Code, or name a path.`,
    );
  }
  return [...new Set(found)]
    .map((path) => ({ path, changed: statSync(path).mtimeMs }))
    .sort((a, b) => a.changed - b.changed)
    .map(({ path }) => path);
}

function transcriptsAt(path: string): string[] {
  if (!existsSync(path)) throw new UserError(`${path}: no such file or folder`);
  if (statSync(path).isDirectory()) return transcriptsIn(resolve(path));
  if (!hasContent(path)) throw new UserError(`${path}: empty, unreadable or not a regular file`);
  const subagents = join(resolve(path).replace(/\.jsonl$/, ''), 'subagents');
  return [resolve(path), ...(existsSync(subagents) ? transcriptsIn(subagents) : [])];
}

function transcriptsIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return transcriptsIn(path);
    const isTranscript = entry.name.endsWith('.jsonl') && !CLIENT_HELPER.test(entry.name);
    return isTranscript && statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

/**
 * Claude Code files a conversation under the folder where it began, spelled with dashes. A subfolder or worktree of
 * `app` is then spelled like the unrelated `app-old`, so there only the transcript itself can tell.
 */
function transcriptsOf(project: string, projects: string): string[] {
  const dashed = project.replace(/[^a-zA-Z0-9]/g, '-');
  const folders = existsSync(projects) ? readdirSync(projects, { withFileTypes: true }) : [];
  return folders
    .filter((entry) => !entry.isFile() && entry.name.startsWith(dashed.slice(0, LONGEST_NAME)))
    .flatMap(({ name }) =>
      transcriptsIn(join(projects, name)).filter((path) => name === dashed || beganInside(path, project)),
    );
}

function beganInside(path: string, project: string): boolean {
  if (!hasContent(path)) return false;
  const [first] = replay(path);
  return first !== undefined && isAbsolute(first.projectFolder) && isWithin(project, first.projectFolder);
}
