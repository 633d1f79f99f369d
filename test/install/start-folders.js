// Where Claude Code finds an install. The doctor's tests and those with the real client go through the same cases.
import { execFileSync } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch.js';

function git(folder, env, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  execFileSync('git', [...identity, ...args], { cwd: folder, env, stdio: 'pipe' });
}

const inGit = (folder, env) => git(folder, env, 'init');

function withWorktree(folder, env) {
  inGit(folder, env);
  git(folder, env, 'commit', '--allow-empty', '-m', 'Start');
  git(folder, env, 'worktree', 'add', '../worktree');
}

/** `arrange` gets a project that has a folder `src`, and may change `env`. `start` is relative to the project. */
export const START_FOLDERS = {
  'local scope, in the project, outside git': { scope: 'local', start: '.', runs: true },
  'local scope, in a subfolder, outside git': { scope: 'local', start: 'src', runs: false, remedy: 'user' },
  'local scope, in a subfolder of the repository': { scope: 'local', start: 'src', runs: true, arrange: inGit },
  'local scope, in a worktree': { scope: 'local', start: '../worktree', runs: true, arrange: withWorktree },
  'local scope, in a subfolder of a project that is not the root of its repository': {
    scope: 'local',
    start: 'src',
    runs: false,
    remedy: 'user',
    arrange: (folder, env) => inGit(join(folder, '..'), env),
  },
  'local scope, in a repository inside the project': {
    scope: 'local',
    start: 'src',
    runs: false,
    remedy: 'user',
    arrange(folder, env) {
      inGit(folder, env);
      git(join(folder, 'src'), env, 'init', '--separate-git-dir', scratchFolder());
    },
  },
  "local scope, in a subfolder of a bare repository's worktree": {
    scope: 'local',
    start: 'src',
    runs: false,
    remedy: 'user',
    arrange(folder, env) {
      withWorktree(folder, env);
      git(folder, env, 'clone', '--bare', '.', '../bare.git');
      git(join(folder, '../bare.git'), env, 'worktree', 'add', '../checkout');
      rmSync(join(folder, '.git'), { recursive: true });
      renameSync(join(folder, '../checkout/.git'), join(folder, '.git'));
      git(folder, env, 'worktree', 'repair');
    },
  },
  'project scope, in a subfolder, outside git': { scope: 'project', start: 'src', runs: false, remedy: 'user' },
  'project scope, in a subfolder of the repository': {
    scope: 'project',
    start: 'src',
    runs: false,
    remedy: 'local',
    arrange: inGit,
  },
};
