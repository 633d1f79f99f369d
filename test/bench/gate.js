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
  // These name no file, and fail only on finding something.
  const searches = checks.map(({ name }, n) => ({ name, type: 'command', run: `! grep -rq forbidden${n} src` }));
  const project = scratchFolder({
    ...Object.fromEntries(files),
    'named.yaml': stringify({ checks }),
    'searching.yaml': stringify({ checks: searches }),
  });
  const copy = join(scratchFolder(), 'copy');

  const copyAndRemove = () => {
    execFileSync('cp', ['-r', project, copy]);
    execFileSync('rm', ['-r', copy]);
  };
  const verify = (spec) => () => {
    // With --strict, a control that gave up is no success.
    const { status, stdout } = runCli(['verify', spec, '--no-cache', '--strict'], {
      cwd: project,
      env: scratchEnvironment(),
    });
    assert.equal(status, 0, stdout);
  };
  const [baseline, named, searching] = timeInTurns(
    [copyAndRemove, verify('named.yaml'), verify('searching.yaml')],
    ROUNDS,
  );
  return [
    { work: 'Verify with controls: 5 grep checks, 20,000 files', ours: named, baseline, target: 3 },
    { work: 'The same, with 5 negated searches of every file', ours: searching, baseline },
  ];
}
