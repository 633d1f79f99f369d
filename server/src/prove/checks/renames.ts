// A check of the base that names a test file goes on judging after that file is renamed.
import { posix } from 'node:path';
import type { CheckPair } from './specs.ts';

export interface Rename {
  readonly from: string;
  readonly to: string;
}

/** The base's command gets each new name that today's command has too. */
export function followRenames(pair: CheckPair, renames: readonly Rename[]): CheckPair {
  const { old, now } = pair;
  if (old?.type !== 'command' || now?.type !== 'command') return pair;
  const spellings = (path: string) => spellingsOf(posix.relative(`/${old.cwd ?? ''}`, `/${path}`));
  const names = new Map(
    renames.flatMap(({ from, to }) => spellings(from).map((name, index) => [name, spellings(to)[index]] as const)),
  );
  const run = old.run.replace(/(?<![\w./-])(\.\/)?([\w./-]+)/g, (word, dot: string | undefined, name: string) => {
    const renamed = names.get(name);
    return renamed !== undefined && now.run.includes(renamed) ? (dot ?? '') + renamed : word;
  });
  return run === old.run ? pair : { ...pair, old: { ...old, run } };
}

/** As a path, without its extension, and as a Python module. */
function spellingsOf(path: string): string[] {
  const stem = path.replace(/\.\w+$/, '');
  return [path, stem, stem.replaceAll('/', '.')];
}
