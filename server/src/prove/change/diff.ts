// The files that differ between the base and the working tree.
import { createHash } from 'node:crypto';
import { LIMITS, type Repository } from '../../system/index.ts';

/** Paths start at the top of the repository. A side is undefined where the file does not exist. */
export interface FileDiff {
  readonly old: Blob | undefined;
  readonly now: Blob | undefined;
}

export interface Blob {
  readonly path: string;
  readonly id: string;
}

const PLAIN_FILE = /^100/;

/** Links and submodules are left out. `without` has what a run writes itself. */
export async function diffFrom(base: string, repository: Repository, without: readonly string[]): Promise<FileDiff[]> {
  const raw = await repository.withWorkingTree(
    (tree, env) => repository.ask(['diff-tree', '-r', '-z', '-M', '--raw', '--no-abbrev', base, tree], { env }),
    without,
  );
  const fields = raw.split('\0').reverse();
  const diffs: FileDiff[] = [];
  for (let header = fields.pop(); header; header = fields.pop()) {
    const [oldMode = '', mode = '', oldId = '', id = '', status = ''] = header.slice(1).split(' ');
    const oldPath = fields.pop() ?? '';
    const path = status.startsWith('R') ? (fields.pop() ?? '') : oldPath;
    const old = PLAIN_FILE.test(oldMode) ? { path: oldPath, id: oldId } : undefined;
    const now = PLAIN_FILE.test(mode) ? { path, id } : undefined;
    const isSame = path === oldPath && id === oldId;
    if ((old ?? now) && !isSame && !without.includes(path)) diffs.push({ old, now });
  }
  return diffs;
}

/** The content of each blob that is within the limit, by its id. */
export async function readBlobs(ids: readonly string[], repository: Repository): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  if (ids.length === 0) return contents;
  const listed = await repository.ask(['cat-file', '--batch-check'], { input: `${ids.join('\n')}\n` });
  const small = listed.split('\n').flatMap((line) => {
    const [id = '', , size] = line.split(' ');
    return Number(size) <= LIMITS.changedFileBytes ? { id, size: Number(size) } : [];
  });
  const all = await repository.read(['cat-file', '--batch'], { input: small.map(({ id }) => `${id}\n`).join('') });
  let offset = 0;
  for (const { id, size } of small) {
    const start = all.indexOf('\n', offset) + 1;
    contents.set(id, all.subarray(start, start + size));
    offset = start + size + 1;
  }
  return contents;
}

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}
