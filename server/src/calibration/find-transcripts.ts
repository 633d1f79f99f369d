import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { hasContent, sessionsFolder, sessionsOf, transcriptsIn } from '../hook/index.ts';
import { type Environment, UserError } from '../system/index.ts';

/** Claude Code's own helpers close no work of the user's, and the hook lets them be. */
const CLIENT_HELPER = /^agent-a(?:compact|prompt_suggestion|side_question)/;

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

function transcriptsAt(path: string): string[] {
  if (!existsSync(path)) throw new UserError(`${path}: no such file or folder`);
  if (statSync(path).isDirectory()) return transcriptsIn(resolve(path));
  const file = resolve(path);
  if (!hasContent(file)) throw new UserError(`${path}: empty, unreadable or not a regular file`);
  const subagents = join(file.replace(/\.jsonl$/, ''), 'subagents');
  return [file, ...(existsSync(subagents) ? transcriptsIn(subagents) : [])];
}
