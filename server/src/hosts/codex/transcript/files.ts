import { dirname, join } from 'node:path';
import { listFolder } from '../../../system/index.ts';

const STORES = ['sessions', 'archived_sessions'];
const IN_STORE = /^(.*)[/\\](?:sessions(?:[/\\]\d+){3}|archived_sessions)$/;

/** The rollouts under Codex's home folder. The newest day comes first. */
export function* rolloutsIn(home: string): Generator<string> {
  for (const store of STORES) yield* filesBelow(join(home, store));
}

/** The rollout of a thread, in the same home as the rollout at `near`, or beside it if that is a copy. */
export function findRollout(threadId: string, near: string): string | undefined {
  const folder = dirname(near);
  const home = IN_STORE.exec(folder)?.[1];
  const paths = home === undefined ? listFolder(folder).map(({ name }) => join(folder, name)) : rolloutsIn(home);
  for (const path of paths) if (path.endsWith(`-${threadId}.jsonl`)) return path;
  return undefined;
}

function* filesBelow(folder: string): Generator<string> {
  for (const entry of listFolder(folder).reverse()) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* filesBelow(path);
    else if (entry.name.endsWith('.jsonl')) yield path;
  }
}
