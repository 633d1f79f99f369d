import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../support/scratch.js';

/** The milliseconds that Stryker, which the project must have installed, takes to mutate these lines. */
export function timeStryker({ cwd, env, run, runner, lines }) {
  const folder = scratchFolder();
  writeFiles(folder, {
    'stryker.json': {
      testRunner: runner,
      commandRunner: { command: run },
      mutate: [...new Set(lines.map(({ file, line, endLine }) => `${file}:${line}-${endLine}`))],
      reporters: ['clear-text'],
      concurrency: 2,
      // Its copy of a project lacks the links and the modes that some tests need.
      inPlace: true,
      disableTypeChecks: false,
    },
  });
  const startedAt = performance.now();
  const { status, stdout } = spawnSync('npx', ['stryker', 'run', join(folder, 'stryker.json')], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status === 0) return performance.now() - startedAt;
  console.log(`Stryker failed: ${stdout.slice(-500)}`);
  return undefined;
}
