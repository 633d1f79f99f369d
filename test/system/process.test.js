import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import { evaluateCommand } from '../../server/src/gate/checks/command.ts';
import { ProcessTree } from '../../server/src/system/process-tree.ts';
import { findPosixShell, runProcess } from '../../server/src/system/process.ts';
import { isRunning } from '../support/running.js';
import { command, until } from '../gate/support.js';
import { ROOT, runNode } from '../support/programs.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';

const run = (script, options) =>
  runProcess(['sh', '-c', script], { cwd: scratchFolder(), env: scratchEnvironment(), timeoutMs: 50_000, ...options });

/** Runs `work` as if on another system, whose programs are the scripts in `folder`. */
async function on(platform, folder, work) {
  const real = { platform: process.platform, path: process.env.PATH };
  Object.defineProperty(process, 'platform', { value: platform });
  process.env.PATH = `${folder}:${real.path}`;
  try {
    return await work();
  } finally {
    Object.defineProperty(process, 'platform', { value: real.platform });
    process.env.PATH = real.path;
  }
}

/** Cancels a shell once it has printed the id of a grandchild that has left its process group. */
async function cancelFamily(beforeCancel = () => {}) {
  const grandchild = `require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }).pid`;
  const cancel = new AbortController();
  let pids;
  const onOutput = (text) => {
    pids ??= text.trim().split(' ').map(Number);
    beforeCancel(pids);
    cancel.abort();
  };
  const script = `trap '' TERM; node -e "console.log([process.ppid, process.pid, ${grandchild}].join(' '))"; sleep 600`;
  await assert.rejects(run(script, { signal: cancel.signal, onOutput }), { name: 'AbortError' });
  return pids;
}

function useRealClock() {
  mock.timers.reset();
  syncBuiltinESMExports();
}

describe('running a program', () => {
  it('gives its status and both outputs', async () => {
    const result = await run('echo out; echo err >&2; exit 5');
    assert.deepEqual(result, { kind: 'exited', status: 5, stdout: 'out\n', stderr: 'err\n' });
  });

  it('ends the whole tree on a cancel, though it ignores SIGTERM or has left the group', async () => {
    const pids = await cancelFamily();
    assert.equal(pids.length, 3);
    await until(() => !pids.some(isRunning));
  });

  it('ends the children too at the timeout', async () => {
    // The time runs out once the child has been started, however long that takes.
    const onOutput = () => {
      mock.timers.tick(50_000);
      useRealClock();
    };
    mock.timers.enable({ apis: ['setTimeout'] });
    syncBuiltinESMExports();
    const { kind, stdout } = await run('sleep 600 & echo $!; wait', { onOutput }).finally(useRealClock);
    assert.equal(kind, 'timed-out');
    await until(() => !isRunning(Number(stdout)));
  });

  it('does not wait for a background process, and ends it only when asked to', async () => {
    const kept = Number((await run('sleep 600 & echo $!')).stdout);
    assert.ok(isRunning(kept));
    process.kill(kept);
    const ended = Number((await run('sleep 600 & echo $!', { leaveNothing: true })).stdout);
    await until(() => !isRunning(ended));
  });
});

describe('on macOS', () => {
  it('asks ps for the tree', async () => {
    const folder = scratchFolder({ ps: '#!/bin/sh\ncat "$(dirname "$0")/table"' });
    const writeTable = ([shell, child, grandchild]) =>
      writeFiles(folder, { table: `  ${grandchild}  ${child}\n  ${child}  ${shell}\n` });
    const pids = await on('darwin', folder, () => cancelFamily(writeTable));
    await until(() => !pids.some(isRunning));
  });
});

describe('on Windows', () => {
  it('ends a tree with taskkill', async () => {
    const folder = scratchFolder({ taskkill: '#!/bin/sh\necho "$@" > "$0.log"' });
    await on('win32', folder, () => new ProcessTree({ pid: 2 ** 30, exitCode: null, signalCode: null }).kill());
    assert.equal(readFileSync(join(folder, 'taskkill.log'), 'utf8'), `/pid ${2 ** 30} /t /f\n`);
  });

  it('hands a .cmd program to cmd.exe, with its arguments kept as text', async () => {
    const folder = scratchFolder({
      'lint.cmd': '@echo off',
      'cmd.exe': '#!/bin/sh\nprintf "%s\\n" "$@"',
      // cross-spawn reads the platform as it loads, so this needs a process of its own.
      'run.mjs': `Object.defineProperty(process, 'platform', { value: 'win32' });
        const { runProcess } = await import(process.argv[2]);
        const options = { cwd: import.meta.dirname, env: {}, timeoutMs: 50_000 };
        console.log((await runProcess(['./lint.cmd', 'a&b'], options)).stdout);`,
    });
    const env = scratchEnvironment({ NODE_OPTIONS: '--import=tsx', comspec: join(folder, 'cmd.exe') });
    const { stdout } = runNode(join(folder, 'run.mjs'), [join(ROOT, 'server/src/system/process.ts')], {
      cwd: ROOT,
      env,
    });
    assert.deepEqual(stdout.trim().split('\n').slice(-2), ['/c', `""${join(folder, 'lint.cmd')}" "a&b""`]);
  });

  it("finds sh on the PATH, or else beside git's folder", async () => {
    const folder = scratchFolder({ 'tools/sh': '#!', 'Git/cmd/git': '#!', 'Git/bin/sh.exe': '' });
    const shellFor = (path) => on('win32', folder, () => findPosixShell({ Path: join(folder, path) }));
    assert.equal(await shellFor('tools'), join(folder, 'tools/sh'));
    assert.equal(await shellFor('Git/cmd'), join(folder, 'Git/bin/sh.exe'));
  });

  it('leaves a shell line unverified where there is no sh', async () => {
    const root = scratchFolder();
    const { state, detail } = await on('win32', root, () =>
      evaluateCommand(command('a && b'), { root, env: { Path: root } }),
    );
    assert.equal(state, 'unverified');
    assert.match(detail, /install Git for Windows/);
  });
});
