import { execFileSync } from 'node:child_process';

/** The process ids of the language servers that this window has started. */
export function runningServers() {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(
      ([, parent, ...args]) => Number(parent) === process.pid && args.some((arg) => arg.endsWith('dist/server.cjs')),
    )
    .map(([pid]) => Number(pid));
}
