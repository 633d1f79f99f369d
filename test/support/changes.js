import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { runProve } from '../../server/src/prove/index.ts';
import { scratchEnvironment, scratchFolder, writeFiles } from './scratch.js';

export function gitIn(cwd, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], {
    cwd,
    env: scratchEnvironment(),
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

export function commitAll(root) {
  gitIn(root, 'add', '--all');
  gitIn(root, 'commit', '-qm', 'Work');
  return gitIn(root, 'rev-parse', 'HEAD');
}

export const specRunning = (...runs) =>
  `checks:\n${runs.map((run, index) => `  - name: ${index === 0 ? 'tests' : `check ${index + 1}`}\n    type: command\n    run: ${JSON.stringify(run)}\n`).join('')}`;

/**
 * A repository with `base` committed and `change` made. In a change, null removes a file, a function is given the old
 * text, and a list holds what to find and what to put in its place, pair after pair.
 */
export function changedProject(base, change = {}) {
  const root = scratchFolder(base);
  gitIn(root, 'init', '-qb', 'main');
  commitAll(root);
  for (const [path, how] of Object.entries(change)) {
    if (how === null) rmSync(join(root, path));
    else writeFiles(root, { [path]: edited(base[path], how) });
  }
  return root;
}

export function edited(text, how) {
  if (!Array.isArray(how)) return typeof how === 'function' ? how(text) : how;
  const [from, to, ...more] = how;
  if (!text.includes(from)) throw new Error(`The fixture does not hold ${JSON.stringify(from)}.`);
  const once = text.replace(from, () => to);
  return more.length > 0 ? edited(once, more) : once;
}

export const appended = (more) => (text) => text + more;

export async function proveIn(root, options = {}) {
  return (await runProve(join(root, 'truthgate.yaml'), { env: scratchEnvironment(), receipt: false, ...options }))
    .proof;
}

export const proveChange = (base, change, options) => proveIn(changedProject(base, change), options);

/** Such as `['pinned 2', 'inconclusive 5 flaky']`. */
export const outcomesOf = ({ changes }) =>
  changes.map(({ outcome, line, reason }) => [outcome, line, reason].filter(Boolean).join(' '));

export const weakeningsOf = ({ weakened }) => weakened.map(({ kind, name }) => `${kind} ${name}`);

export const expectationsOf = ({ changedExpectations }) =>
  changedExpectations.map(({ kind, name }) => `${kind} ${name}`);
