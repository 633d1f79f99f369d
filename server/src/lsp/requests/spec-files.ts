import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkChain, createSpec, DEFAULT_LOG, readSpec, rootOf } from '../../gate/index.ts';
import { LIMITS, readTextFile } from '../../system/index.ts';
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
