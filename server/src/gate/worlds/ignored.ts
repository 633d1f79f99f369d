import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Environment, ScratchFolder } from '../../system/index.ts';

const LIST = '-c core.fsmonitor=false ls-files --others --ignored --exclude-standard --directory -z'.split(' ');

/** The untracked paths that git ignores, a whole folder as one. Without git there are none. */
export async function listIgnored(root: string, env: Environment, signal?: AbortSignal): Promise<Set<string>> {
  const ask = async (...options: string[]) => {
    try {
      const { stdout } = await promisify(execFile)('git', [...options, ...LIST], {
        cwd: root,
        env,
        signal,
        maxBuffer: Infinity,
      });
      return stdout.split('\0').flatMap((path) => path.replace(/\/$/, '') || []);
    } catch {
      signal?.throwIfAborted();
      return undefined;
    }
  };
  const inRepository = await ask();
  if (inRepository && !inRepository.includes('.')) return new Set(inRepository);

  // The project is in no repository, or in one that ignores all of it. Its own .gitignore files still count.
  const empty = new ScratchFolder();
  try {
    for (const name of ['objects', 'refs']) mkdirSync(join(empty.path, name));
    writeFileSync(join(empty.path, 'HEAD'), 'ref: refs/heads/main\n');
    return new Set(await ask('--git-dir', empty.path, '--work-tree', root));
  } finally {
    await empty.remove();
  }
}
