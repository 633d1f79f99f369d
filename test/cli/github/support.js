import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ROOT, runNode } from '../../support/programs.js';
import { commitAll, git, repositoryWith } from '../../support/repositories.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';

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

/** The variables that tell a step of its event, in a repository whose default branch is `main`. */
export function eventOf(name, payload, branch = 'main') {
  const folder = scratchFolder({ 'event.json': { repository: { default_branch: 'main' }, ...payload } });
  return { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: join(folder, 'event.json'), GITHUB_REF: `refs/heads/${branch}` };
}

/** A pull request as GitHub checks it out: merged into `main`, to which `meanwhile` has happened since it was opened. */
export function pullRequest(files, change, meanwhile = {}) {
  const cwd = repositoryWith(files);
  const start = git(cwd, 'rev-parse', 'HEAD');
  git(cwd, 'checkout', '-b', 'change');
  writeFiles(cwd, change);
  const head = commitAll(cwd);
  git(cwd, 'checkout', 'main');
  writeFiles(cwd, meanwhile);
  const tip = commitAll(cwd);
  git(cwd, 'checkout', '--detach');
  git(cwd, 'merge', '--no-ff', '--no-edit', head);
  const env = eventOf('pull_request', { pull_request: { base: { sha: start }, head: { sha: head } } });
  return { cwd, env, start, head, tip };
}
