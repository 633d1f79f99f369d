import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { runCli } from '../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';
import { timeInTurns } from './measure.js';

const FILES = 20_000;
const ROUNDS = 5;

export function benchGate() {
  const path = (n) => `src/part${n % 200}/module${n}.js`;
  const files = Array.from({ length: FILES }, (_, n) => [path(n), `export const value${n} = ${n};\n`.repeat(10)]);
  const checks = [1, 4002, 8003, 12004, 16005].map((n) => ({
    name: `value ${n}`,
    type: 'command',
    run: `grep -q value${n} ${path(n)}`,
  }));
  const project = scratchFolder({ ...Object.fromEntries(files), 'truthgate.yaml': stringify({ checks }) });
  const copy = join(scratchFolder(), 'copy');

  const copyAndRemove = () => {
    execFileSync('cp', ['-r', project, copy]);
    execFileSync('rm', ['-r', copy]);
  };
  const verify = () => {
    // With --strict, a control that gave up is no success.
    const { status, stdout } = runCli(['verify', '--no-cache', '--strict'], {
      cwd: project,
      env: scratchEnvironment(),
    });
    assert.equal(status, 0, stdout);
  };
  const [baseline, ours] = timeInTurns([copyAndRemove, verify], ROUNDS);
  return [{ work: 'Verify with controls: 5 grep checks, 20,000 files', ours, baseline, target: 3 }];
}
