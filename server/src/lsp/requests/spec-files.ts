import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkChain, DEFAULT_LOG } from '../../gate/receipts/chain.ts';
import { rootOf } from '../../gate/spec/load.ts';
import { readSpec } from '../../gate/spec/read.ts';
import { createSpec } from '../../gate/starter/starter.ts';
import { LIMITS } from '../../system/limits.ts';
import { readTextFile } from '../../system/text-file.ts';
import type { Job } from './handler.ts';

export const createSpecIn: Job<'truthgate/createSpec'> = ({ folder }) => {
  const existing = ['truthgate.yaml', 'truthgate.yml'].map((name) => join(folder, name)).find(existsSync);
  return existing ? { path: existing, created: false } : { path: createSpec(folder).path, created: true };
};

/** A spec with mistakes still has a root, and so a log. */
export const checkReceipts: Job<'truthgate/checkReceipts'> = async ({ path: specPath }, { signal }) => {
  const path = join(rootOf(readSpec(readTextFile(specPath, LIMITS.specBytes)), specPath), DEFAULT_LOG);
  return { path, ...(await checkChain(path, { signal })) };
};
