import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { proveCannotFail } from '../../../server/src/shell/status/prove.ts';
import { samplesOf } from '../../support/properties.js';
import { scratchFolder } from '../../support/scratch.js';

const LEAVES = ['one', 'two', 'true', 'false', 'echo', 'exit 0', 'exit $?', 'set -e', 'cat < missing'];
const FLAGS = ['v=0', 'v=1', 'v=$?', 'v=$(one)', 'exit $v', '[ "$v" = 0 ]', '[ $? -eq 0 ]', 'read v', 'unset v'];

const { script } = fc.letrec((tie) => {
  const joined = (join) => fc.tuple(tie('script'), tie('script')).map(([a, b]) => join(a, b));
  return {
    script: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...LEAVES, ...FLAGS),
      ...[';', '&&', '||'].map((operator) => joined((a, b) => `${a} ${operator} ${b}`)),
      joined((a, b) => `{ ${a}; } | { ${b}; }`),
      joined((a, b) => `( ${a} ); ${b}`),
      joined((a, b) => `! { ${a}; }; ${b}`),
      joined((a, b) => `if ${a}; then ${b}; fi`),
      joined((a, b) => `for i in 1 2; do ${a}; done; ${b}`),
      joined((a, b) => `v=0; f() { ${a}; }; f; ${b}`),
    ),
  };
});

// The programs are functions, which the proof does not see, because starting thousands of real ones is slow.
const EVERY_CASE = `one() { return $a; }; two() { return $b; }
  for a in 0 1; do for b in 0 2; do (eval ":; $1"); worst=$((worst + $?)); done; done; exit $((worst > 0))`;

describe('the proof, against real shells', () => {
  it('holds whichever programs fail', () => {
    const cwd = scratchFolder();
    const proved = samplesOf(script, 600).filter((text) => proveCannotFail(`:\n${text}`, 0) !== undefined);
    assert.ok(proved.length > 50);
    for (const text of proved) {
      for (const shell of ['sh', 'bash']) {
        assert.equal(
          spawnSync(shell, ['-c', EVERY_CASE, shell, text], { cwd, input: '' }).status,
          0,
          `${shell}: ${text}`,
        );
      }
    }
  }).timeout(0);
});
