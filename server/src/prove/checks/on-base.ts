import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Check, type CheckResult, evaluate } from '../../gate/index.ts';
import { type Environment, ScratchFolder } from '../../system/index.ts';
import { pathBetween } from '../change/change.ts';
import type { World } from '../change/worlds.ts';
import type { Experiments } from '../experiments/experiments.ts';
import type { ProofCheck } from '../result.ts';

interface BaseContext {
  readonly base: World;
  readonly root: string;
  readonly env: Environment;
  readonly run: Experiments['runAsWritten'];
}

/** Adds to each check that does not pass what it does on the base. */
export function withBaseResults(
  results: readonly CheckResult[],
  checks: readonly Check[],
  { base, root, env, run }: BaseContext,
): Promise<ProofCheck[]> {
  return Promise.all(
    results.map(async (result): Promise<ProofCheck> => {
      const check = checks[result.index];
      if (result.verdict === 'verified' || !check) return result;
      if (check.type !== 'command') return { ...result, onBase: await fileCheckOnBase(check, base, root, env) };
      const reading = await run(check, base);
      if (reading?.ending === 'passed') return { ...result, onBase: 'passes' };
      return { ...result, onBase: reading && !reading.isHindered ? 'fails' : 'unknown' };
    }),
  );
}

async function fileCheckOnBase(
  check: Check,
  base: World,
  root: string,
  env: Environment,
): Promise<ProofCheck['onBase']> {
  if (check.type !== 'file_exists' && check.type !== 'file_contains') return 'unknown';
  const path = pathBetween(root, check.path, root);
  if (!base.has(path)) return [...base.keys()].some((changed) => changed.startsWith(`${path}/`)) ? 'unknown' : 'fails';
  const content = base.get(path);
  if (content === undefined) return 'fails';
  const scratch = new ScratchFolder();
  try {
    writeFileSync(join(scratch.path, basename(path)), content);
    const { state } = await evaluate({ ...check, path: basename(path) }, { root: scratch.path, env });
    return state === 'verified' ? 'passes' : 'fails';
  } finally {
    await scratch.remove();
  }
}
