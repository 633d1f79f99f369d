// Drives the real clients with the hook installed, where they can reach nothing but a scripted API.
// Arguments go to mocha: `node test/agents/run.js --grep Codex`.
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { findPowerShell } from '../support/powershell.js';
import { ROOT } from '../support/programs.js';
import { CLIENTS } from './support/clients/index.js';
import { installClient } from './support/install.js';

// Anyone but root needs a user namespace in which to make a network namespace.
const NAMESPACES = process.getuid?.() === 0 ? ['--net'] : ['--map-root-user', '--net'];
const WITH_LOOPBACK = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const PATH = [dirname(process.execPath), '/usr/bin', '/bin', '/usr/sbin', '/sbin'].join(':');

const isolated = (command, stdio) =>
  spawnSync('unshare', [...NAMESPACES, ...WITH_LOOPBACK, ...command], { cwd: ROOT, env: { PATH }, stdio });

const trial = isolated(['true'], 'pipe');
if (trial.status !== 0) {
  console.error(`A network namespace could not be made: ${trial.error?.message ?? trial.stderr.toString().trim()}`);
  console.error('This suite needs Linux, `unshare` (util-linux), `ip` (iproute2), and root or user namespaces.');
  process.exit(1);
}

CLIENTS.forEach(installClient);
findPowerShell();
const mocha = join(ROOT, 'node_modules', '.bin', 'mocha');
const limits = ['--parallel', '--jobs', '2', '--timeout', '300000', '--slow', '60000'];
const suite = ['test/agents/**/*.test.js', ...limits, ...process.argv.slice(2)];
process.exitCode = isolated([mocha, ...suite], 'inherit').status ?? 1;
