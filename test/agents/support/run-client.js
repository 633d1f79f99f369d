import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { networkInterfaces } from 'node:os';
import { text } from 'node:stream/consumers';
import { programOf } from './install.js';

const TIME_LIMIT_MS = 180_000;

/** Starts a project's client with that project's home, and no key that is good for anything. */
export function startClient(project, args, { cwd = '.', env, stdin = 'ignore' } = {}) {
  if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) {
    throw new Error('A client runs only where loopback is the one network. Use `npm run test:agents`.');
  }
  const { client } = project;
  const [program, ...words] = [...(client.wrapper?.(project) ?? []), programOf(client), ...args];
  const PWD = project.path(cwd);
  return spawn(program, words, {
    cwd: PWD,
    env: { SHELL: '/bin/bash', PWD, ...client.env?.(), ...project.env, ...env },
    stdio: [stdin, 'pipe', 'pipe'],
    timeout: TIME_LIMIT_MS,
  });
}

export async function runClient(project, args, options) {
  const child = startClient(project, args, options);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}
