import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadProjectPacks } from '../packs/index.ts';
import { type Environment, errorCode, messageOf, printable, UserError } from '../system/index.ts';
import { suggestChecks, type SuggestedCheck } from '../tools/index.ts';
import { writeScalar } from './spec/scalar-text.ts';

export interface CreatedSpec {
  readonly path: string;
  /** The commands that were found in the project. With none, the spec holds a placeholder. */
  readonly checks: readonly string[];
  /** What a fresh clone has to run once before those. */
  readonly setup: readonly string[];
  /** Commands that were found and not taken, each with the reason. */
  readonly leftOut: readonly string[];
}

/** A first build can take far longer than the default allows. */
const TIMEOUT_SECONDS = 600;

/** No such program exists, so the gate stays unverified until someone writes a real check. */
const PLACEHOLDER = { name: 'tests pass', run: 'replace-this-with-your-test-command' };

/** Writes a first `truthgate.yaml` from what the project in `folder` has. It runs nothing and never overwrites. */
export function createSpec(folder: string, env: Environment): CreatedSpec {
  const path = join(folder, 'truthgate.yaml');
  const { checks, leftOut } = suggestChecks(folder, loadProjectPacks(env, folder));
  const setup = [...new Set(checks.flatMap((check) => check.setup ?? []))];
  const created = { path, checks: checks.map(({ run }) => run), setup, leftOut: byReason(leftOut) };
  try {
    writeFileSync(path, specText(checks.length > 0 ? checks : [PLACEHOLDER], created), { flag: 'wx' });
  } catch (error) {
    if (errorCode(error) === 'EEXIST') throw new UserError(`${path} already exists, and was left as it is`);
    if (errorCode(error) === 'ENOENT') throw new UserError(`${folder}: no such folder`);
    throw new UserError(`cannot write ${path}: ${messageOf(error)}`, { cause: error });
  }
  return created;
}

/** One line for each reason. */
function byReason(leftOut: readonly { run: string; reason: string }[]): string[] {
  return [...new Set(leftOut.map(({ reason }) => reason))].map((reason) => {
    const runs = leftOut.flatMap((one) => (one.reason === reason ? one.run : []));
    return printable(`${runs.join(', ')}: ${reason}`);
  });
}

function specText(checks: readonly SuggestedCheck[], { setup, leftOut }: CreatedSpec): string {
  const entries = checks.map(({ name, run, env }) =>
    [
      `  - name: ${writeScalar(name, false)}`,
      '    type: command',
      `    run: ${writeScalar(run, false)}`,
      ...(env ? ['    env:'] : []),
      ...Object.entries(env ?? {}).map(([variable, value]) => `      ${variable}: ${writeScalar(value, false)}`),
      `    timeout: ${TIMEOUT_SECONDS}`,
    ].join('\n'),
  );
  return [
    '# What must hold before work here counts as done. Verify runs each check, then proves that it is able to fail.',
    ...(setup.length > 0 ? [`# A fresh clone first needs: ${setup.join(' && ')}`] : []),
    ...leftOut.map((reason) => `# Left out ${reason}.`),
    'checks:',
    entries.join('\n\n'),
    '',
  ].join('\n');
}
