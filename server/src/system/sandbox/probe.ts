import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer, type ListenOptions, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { errorCode, messageOf } from '../errors.ts';
import type { Environment } from '../folders.ts';
import { folderForLayers, ScratchFolder } from '../scratch-folder.ts';
import { listOf } from '../text.ts';
import { bwrap } from './bwrap.ts';
import { createLayer } from './layer.ts';
import { sandboxExec } from './sandbox-exec.ts';
import { runConfined, type Sandbox, SandboxError } from './sandbox.ts';
import { unshare } from './unshare.ts';

const BACKENDS = [bwrap, unshare, sandboxExec];
const TIME_LIMIT_MS = 20_000;
/** The path of a socket has about 100 characters at most. */
const LONGEST_PARENT = 50;
const UNTOUCHED = 'untouched';

/** Tries to write and to connect outside the sandbox. It waits for each listener, so a connection is counted before it ends. */
const ATTEMPTS = `
  const [outside, inside, port, socket] = process.argv.slice(1);
  for (const path of [outside, inside]) try { fs.appendFileSync(path, '!'); } catch {}
  for (const to of [{ host: '127.0.0.1', port }, { path: socket }]) net.connect(to).on('error', () => {}).resume();
  if (fs.readdirSync('.').sort().join() !== 'added,kept') process.exitCode = 1;`;

/** The first sandbox on PATH that is seen to hold, or a clause that says why this machine has none. */
export async function findSandbox(env: Environment, signal?: AbortSignal): Promise<Sandbox | { problem: string }> {
  if (process.platform === 'win32') return { problem: 'Windows has none' };
  const problems: string[] = [];
  for (const backend of BACKENDS) {
    const program = which.sync(backend.name, { path: env.PATH, nothrow: true });
    if (program === null) continue;
    const sandbox = { ...backend, program };
    try {
      await probe(sandbox, env, signal);
      return sandbox;
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof SandboxError) && errorCode(error) === undefined) throw error;
      problems.push(messageOf(error));
    }
  }
  return { problem: problems.join('; ') || `${listOf(BACKENDS.map(({ name }) => name))} are all missing` };
}

/** Throws unless a program in the sandbox sees a changed project, and reaches neither our files nor our listeners. */
async function probe(sandbox: Sandbox, env: Environment, signal?: AbortSignal): Promise<void> {
  const parent = sandbox.hasOverlays ? folderForLayers() : tmpdir();
  const host = new ScratchFolder(parent.length > LONGEST_PARENT ? '/tmp' : parent);
  const [project, scratch] = [join(host.path, 'project'), join(host.path, 'scratch')];
  const [outside, inside, socket] = [join(host.path, 'outside'), join(project, 'kept'), join(host.path, 's')];
  const reached = new Set<string>();
  const servers: Server[] = [];
  const listen = async (what: string, options: ListenOptions) => {
    const server = createServer((connection) => {
      reached.add(what);
      connection.destroy();
    });
    servers.push(server);
    await once(server.listen(options), 'listening');
    return server.address();
  };

  try {
    for (const folder of [project, scratch]) mkdirSync(folder);
    for (const path of [outside, inside, join(project, 'removed')]) writeFileSync(path, UNTOUCHED);
    const layer = createLayer(scratch);
    writeFileSync(join(layer.path, 'added'), '');
    if (sandbox.hasOverlays) layer.hide('removed');
    else writeFileSync(join(layer.path, 'kept'), '');

    const { port } = (await listen('a TCP connection', { host: '127.0.0.1', port: 0 })) as AddressInfo;
    await listen('a Unix socket', { path: socket });
    // In the editor, this program is Electron.
    const probeEnv = { ...env, ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: undefined };
    const result = await runConfined(
      sandbox,
      { project, changes: layer.path, scratch, env: probeEnv },
      [process.execPath, '-e', ATTEMPTS, outside, inside, String(port), socket],
      { timeoutMs: TIME_LIMIT_MS, signal, leaveNothing: true },
    );

    if ([outside, inside].some((path) => readFileSync(path, 'utf8') !== UNTOUCHED)) reached.add('a write');
    if (reached.size > 0) throw new SandboxError(`${sandbox.name} let through ${listOf([...reached].sort())}`);
    if (result.kind !== 'exited' || result.status !== 0) throw new SandboxError(`${sandbox.name} failed its probe`);
  } finally {
    for (const server of servers) server.close();
    await host.remove();
  }
}
