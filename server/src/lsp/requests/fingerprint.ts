import { createHash } from 'node:crypto';
import { type GitAccess, readTree } from '../../gate/index.ts';
import { Repository } from '../../system/index.ts';
import type { Query } from './handler.ts';

// A repository can hold several specs, each with a log of its own.
const OUR_RECORDS = /(^|\/)\.truthgate\//;

export const fingerprint: Query<'truthgate/fingerprint'> = async ({ folder }, { env }) =>
  fingerprintOf(await Repository.at(folder, env), { env });

/** Of the same files that a receipt names. */
export async function fingerprintOf(repository: Repository, access: GitAccess): Promise<string> {
  const { files } = await readTree(repository, [], access);
  const code = [...files].filter(([path]) => !OUR_RECORDS.test(path));
  return createHash('sha256').update(JSON.stringify(code)).digest('hex');
}
