import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import spawn from 'cross-spawn';
import which from 'which';
import { errorCode, messageOf } from './errors.ts';
import type { Environment } from './folders.ts';
import { ProcessTree } from './process-tree.ts';

export interface ProcessOptions {
  readonly cwd: string;
  readonly env: Environment;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  readonly onOutput?: (text: string) => void;
  /** Also end what the program leaves running in the background. */
  readonly leaveNothing?: boolean;
}

type Ending =
  /** Death by signal N is status -N. */
  | { readonly kind: 'exited'; readonly status: number }
  | { readonly kind: 'timed-out' }
  | { readonly kind: 'not-started'; readonly cause: string };

/** `stdout` and `stderr` are the ends of the output. */
export type ProcessResult = Ending & { readonly stdout: string; readonly stderr: string };

const KEPT_CHARACTERS = 16_384;
const DRAIN_MS = 250;
const CLEAN_UP_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const START_FAILURES: Partial<Record<string, string>> = {
  ENOENT: 'it was not found',
  EACCES: 'it is not executable',
};

/** Runs a program with no input. A timeout or an abort ends it with all that it started; an abort then throws. */
export async function runProcess(argv: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  options.signal?.throwIfAborted();
  let child: ChildProcess;
  try {
    child = start(argv, options);
    await once(child, 'spawn');
  } catch (error) {
    return { ...notStarted(error), stdout: '', stderr: '' };
  }
  const stdout = keepTail(child.stdout, options.onOutput);
  const stderr = keepTail(child.stderr, options.onOutput);
  const closed = new Promise((resolve) => child.on('close', resolve));
  const ending = await supervise(child, options);

  // A background process can hold the pipes open long after the program has given its answer.
  await within(DRAIN_MS, closed);
  await setImmediate();
  child.stdout?.destroy();
  child.stderr?.destroy();
  options.signal?.throwIfAborted();
  return { ...ending, stdout: stdout(), stderr: stderr() };
}

function start([program = '', ...args]: readonly string[], { cwd, env }: ProcessOptions): ChildProcess {
  // cross-spawn runs `.cmd` programs on Windows. Elsewhere, `detached` makes a process group that can be ended as one.
  const detached = process.platform !== 'win32';
  return spawn(program, args, { cwd, env, detached, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
}

async function supervise(child: ChildProcess, { timeoutMs, signal, leaveNothing }: ProcessOptions): Promise<Ending> {
  const tree = new ProcessTree(child);
  const kill = () => tree.kill();
  // On Windows, a missing program shows only after cmd.exe has looked for it.
  const exited = once(child, 'exit').then((): Ending => ({ kind: 'exited', status: statusOf(child) }), notStarted);
  process.on('exit', kill);
  const release = tree.tieToThisProcess();
  try {
    const ending = await within(timeoutMs, exited, signal);
    if (!ending) {
      tree.askToStop();
      await within(CLEAN_UP_MS, exited);
    }
    if (!ending || leaveNothing) tree.kill();
    return ending ?? { kind: 'timed-out' };
  } finally {
    process.off('exit', kill);
    release();
  }
}

/** Undefined when the time runs out, or `signal` aborts, before `work` settles. */
async function within<T>(ms: number, work: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
  const settled = new AbortController();
  const either = AbortSignal.any(signal ? [signal, settled.signal] : [settled.signal]);
  const timer = setTimeout(Math.min(ms, LONGEST_TIMER_MS), undefined, { signal: either }).catch(() => undefined);
  try {
    return await Promise.race([work, timer]);
  } finally {
    settled.abort();
  }
}

function keepTail(stream: Readable | null, onOutput: ProcessOptions['onOutput']): () => string {
  let tail = '';
  stream?.setEncoding('utf8').on('data', (text: string) => {
    tail = (tail + text).slice(-KEPT_CHARACTERS);
    onOutput?.(text);
  });
  return () => tail.toWellFormed();
}

function statusOf({ exitCode, signalCode }: ChildProcess): number {
  return exitCode ?? -constants.signals[signalCode ?? 'SIGKILL'];
}

function notStarted(error: unknown): Ending {
  return { kind: 'not-started', cause: START_FAILURES[errorCode(error) ?? ''] ?? messageOf(error) };
}

/** The program that runs `sh` syntax, if this machine has one. */
export function findPosixShell(env: Environment): string | undefined {
  if (process.platform !== 'win32') return '/bin/sh';
  const onPath = (name: string) => which.sync(name, { path: env.PATH ?? env.Path, nothrow: true }) ?? undefined;
  // Git for Windows brings a shell, but puts only git itself on PATH.
  const git = onPath('git');
  const besideGit = git && join(dirname(git), '..', 'bin', 'sh.exe');
  return onPath('sh') ?? (besideGit && existsSync(besideGit) ? besideGit : undefined);
}
