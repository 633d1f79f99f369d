import { orUndefined } from './errors.ts';
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

interface Parentage {
  readonly pid: number;
  readonly parent: number;
}

/** A child that leads its own process group, and everything that it started. */
export class ProcessTree {
  /** Descendants may have left the group, and can no longer be traced once their parent is gone. */
  private readonly traced = new Set<number>();

  constructor(private readonly child: Pick<ChildProcess, 'pid' | 'exitCode' | 'signalCode'>) {}

  /** Gives the processes a chance to clean up after themselves. */
  askToStop(): void {
    this.send('SIGTERM');
  }

  kill(): void {
    this.send('SIGKILL');
  }

  /**
   * No handler of ours runs after SIGKILL, so a shell waits on a pipe from us, and ends the group if that closes
   * without a message. Returns the function that sends it. On Windows, Node's job object does the same.
   */
  tieToThisProcess(): () => void {
    if (process.platform === 'win32') return () => undefined;
    const script = 'read -r line || kill -s KILL -- "-$0"';
    const { stdin } = spawn('/bin/sh', ['-c', script, String(this.child.pid)], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    }).on('error', () => undefined);
    stdin.on('error', () => undefined);
    return () => void stdin.end('\n');
  }

  private send(signal: NodeJS.Signals): void {
    const { pid, exitCode, signalCode } = this.child;
    if (pid === undefined) return;
    const isRunning = exitCode === null && signalCode === null;
    if (process.platform === 'win32') {
      if (isRunning) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
      return;
    }
    if (isRunning) this.trace(pid);
    // A negative id stands for the group that the process leads, if it leads one.
    for (const target of new Set([-pid, ...[...this.traced].map((id) => -id), ...this.traced])) {
      try {
        process.kill(target, signal);
      } catch {
        // It has ended already.
      }
    }
  }

  private trace(root: number): void {
    const table = process.platform === 'linux' ? readProcFolder() : askPs();
    const family = new Set([root]);
    for (const ancestor of family) {
      for (const { pid, parent } of table) if (parent === ancestor) family.add(pid);
    }
    for (const pid of family) if (pid !== root) this.traced.add(pid);
  }
}

/** Small containers have no `ps`. */
function readProcFolder(): Parentage[] {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => {
      const stat = orUndefined(() => readFileSync(`/proc/${name}/stat`, 'latin1'));
      return stat ? { pid: Number(name), parent: Number(stat.slice(stat.lastIndexOf(')')).split(' ')[2]) } : [];
    });
}

function askPs(): Parentage[] {
  const { error, stdout } = spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' });
  if (error) return [];
  return [...stdout.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}
