import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Check, evaluate } from '../../gate/index.ts';
import { type Environment, ScratchFolder } from '../../system/index.ts';
import { pathBetween } from '../change/change.ts';
import type { World } from '../change/worlds.ts';
import type { ProofCheck } from '../result.ts';

/** What a check of a file, which does not pass now, does on the base. */
export async function fileCheckOnBase(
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
