import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ROOT, runNode } from '../../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';

export const action = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));

/** Runs the action as GitHub's runner does: in the workspace, with each input or its default in the environment. */
export function runAction(cwd, inputs = {}, { checkout = ROOT, env = {} } = {}) {
  const runner = scratchFolder({ summary: '', output: '' });
  const given = Object.entries(action.inputs).map(([name, input]) => [
    `INPUT_${name.toUpperCase()}`,
    inputs[name] ?? input.default,
  ]);
  const run = runNode(join(checkout, action.runs.main), [], {
    cwd,
    env: scratchEnvironment({
      ...Object.fromEntries(given),
      GITHUB_WORKSPACE: cwd,
      GITHUB_STEP_SUMMARY: join(runner, 'summary'),
      GITHUB_OUTPUT: join(runner, 'output'),
      RUNNER_TEMP: runner,
      ...env,
    }),
  });
  const [summary, output] = ['summary', 'output'].map((name) => readFileSync(join(runner, name), 'utf8'));
  // What the runner obeys is what stands outside the stretches in which it was told not to listen.
  const commands = run.stdout.replace(/^::stop-commands::(.+)\n[^]*?^::\1::\n/gm, '');
  return { ...run, cwd, summary, output, commands };
}
