import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onPath } from '../../support/conda-forge.js';
import { ROOT } from '../../support/programs.js';
import { scratchFolder } from '../../support/scratch.js';

const VERSION = '2.1.358';
const PREFIX = join(ROOT, '.cache', 'claude-code');
// The package that holds the program itself, so that no install script has to run.
const NATIVE = join(PREFIX, 'node_modules', '@anthropic-ai', `claude-code-${process.platform}-${process.arch}`);
const TIME_LIMIT_MS = 240_000;

export function installClient() {
  const manifest = join(NATIVE, 'package.json');
  if (existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === VERSION) return;
  mkdirSync(PREFIX, { recursive: true });
  const flags = ['--prefix', PREFIX, '--include=optional', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, `@anthropic-ai/claude-code@${VERSION}`], { cwd: PREFIX, stdio: 'inherit' });
}

/** The client reads managed settings from /etc alone, so it gets a mount namespace with a temporary folder there. */
function withOwnEtc(managedFolder) {
  const etc = scratchFolder({ passwd: `root:x:0:0::/nonexistent:/bin/sh\n` });
  symlinkSync(managedFolder, join(etc, 'claude-code'));
  return ['--mount', '/bin/sh', '-c', `${onPath('mount')} --bind "$0" /etc && exec "$@"`, etc];
}

/** Runs the client with a home and managed settings of its own, and a key that is good for nothing. */
export async function runClient(args, { cwd, env }) {
  if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) {
    throw new Error('The client runs only where loopback is the one network. Use `npm run test:claude`.');
  }
  const client = spawn(onPath('unshare'), [...withOwnEtc(env.TRUTHGATE_MANAGED_DIR), join(NATIVE, 'claude'), ...args], {
    cwd,
    env: {
      SHELL: '/bin/bash',
      ANTHROPIC_API_KEY: 'scripted',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      // Without it the default model has no task tools, and neither task event fires.
      CLAUDE_CODE_ENABLE_TODO_TOOLS: '1',
      ...env,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: TIME_LIMIT_MS,
  });
  const exited = new Promise((resolve, reject) => client.on('close', resolve).on('error', reject));
  const [stdout, stderr, status] = await Promise.all([text(client.stdout), text(client.stderr), exited]);
  return { status, stdout, stderr };
}
