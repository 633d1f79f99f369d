import { execFileSync } from 'node:child_process';
import { scratchEnvironment, scratchFolder } from './scratch.js';

const env = scratchEnvironment({ GIT_CONFIG_NOSYSTEM: '1' });
const SETTINGS = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'init.defaultBranch=main'];

/** What a git command prints. A failure throws. */
export function git(cwd, ...args) {
  return execFileSync('git', [...SETTINGS, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Returns the new commit. */
export function commitAll(cwd) {
  git(cwd, 'add', '--all');
  git(cwd, 'commit', '--allow-empty', '--message', 'Change');
  return git(cwd, 'rev-parse', 'HEAD');
}

/** A new repository with `files` committed on `main`. */
export function repositoryWith(files) {
  const cwd = scratchFolder(files);
  git(cwd, 'init');
  commitAll(cwd);
  return cwd;
}
