import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { verify } from '../../server/src/gate/verify.ts';
import { scratchEnvironment } from '../support/scratch.js';

// A version manager's shim needs the user's home, and is slow to start.
export const PYTHON = execFileSync('python3', ['-c', 'import sys; print(sys.executable)']).toString().trim();

export function command(run, fields = {}) {
  return { type: 'command', name: run, run, expectExit: 0, timeoutSeconds: 50, control: true, ...fields };
}

/** The results of one run. A text stands for a command check. */
export async function verifyChecks(root, checks, options = {}) {
  const listed = checks.map((check, index) => ({ ...(typeof check === 'string' ? command(check) : check), index }));
  const { results } = await verify({ root, checks: listed }, { env: scratchEnvironment(), ...options });
  return results;
}

export async function controlOf(root, check, options) {
  const [{ control }] = await verifyChecks(root, [check], options);
  return control;
}

/** Runs the keys of `expected` together, and gives the outcome of each in the same shape. */
export async function outcomesOf(root, expected, options) {
  const results = await verifyChecks(root, Object.keys(expected), options);
  return Object.fromEntries(results.map(({ name, control }) => [name, control.outcome]));
}

export function all(outcome, runs) {
  return Object.fromEntries(runs.map((run) => [run, outcome]));
}

/** Changes when a name, a content, a mode, a link or a time of writing under the folder does. */
export function hashOfTree(folder, hash = createHash('sha256')) {
  for (const name of readdirSync(folder).sort()) {
    const path = join(folder, name);
    const stats = lstatSync(path);
    hash.update(`${path} ${stats.mode} ${stats.mtimeMs}`);
    if (stats.isDirectory()) hashOfTree(path, hash);
    else if (stats.isSymbolicLink()) hash.update(readlinkSync(path));
    else if (stats.isFile()) hash.update(readFileSync(path));
  }
  return hash.copy().digest('hex');
}

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  return execFileSync('git', [...identity, ...args], { cwd, env: scratchEnvironment(), stdio: 'pipe' }).toString();
}

export function commitAll(root) {
  git(root, 'init', '-q');
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Start');
}

export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 2000, `it never came to ${condition}`);
    await setTimeout(20);
  }
}
