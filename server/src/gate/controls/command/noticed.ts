import { posix } from 'node:path';
import { isCode, nameOf, withAncestors } from '../../../tools/index.ts';
import type { Changes } from '../../worlds/world.ts';
import type { CheckAnalysis } from './analysis.ts';

/** Narrowing down is worth this long, so a slow suite that names no file is not run again for it. */
const SEARCH_MS = 8000;

export interface WorldFailure {
  readonly changes: Changes;
  /** What the command printed with those changes, and without any. */
  readonly output: string;
  readonly intactOutput: string;
  readonly intactMs: number;
  readonly failsWith: (changes: Changes) => Promise<boolean>;
}

/** The changed path that made a command fail: the one that its output names, or else one that fails it alone. */
export async function findNoticed(analysis: CheckAnalysis, failure: WorldFailure): Promise<string | undefined> {
  const { roles, trace, project } = analysis;
  const { changes, intactMs, failsWith } = failure;
  const rank = (path: string) =>
    Number(roles.named.has(path) || trace.executed.has(path)) * 2 + Number(isCode(path, project.packs));
  const topOf = (path: string) => withAncestors(path).findLast((part) => changes.has(part)) ?? path;
  let suspects = [...new Set([...changes.keys()].map(topOf))].sort((a, b) => rank(b) - rank(a));
  const named = suspects.length > 1 ? namedIn(failure, [...changes.keys()], analysis) : suspects[0];
  if (named !== undefined) return named;

  const deadline = performance.now() + SEARCH_MS;
  const failsAlone = async (paths: readonly string[]) => {
    const chosen = new Set(paths);
    const isInTime = performance.now() + intactMs < deadline;
    return isInTime && failsWith(new Map([...changes].filter(([path]) => chosen.has(topOf(path)))));
  };
  if (await failsAlone(suspects.slice(0, 1))) return suspects[0];
  while (suspects.length > 1) {
    const half = Math.ceil(suspects.length / 2);
    if (await failsAlone(suspects.slice(0, half))) suspects = suspects.slice(0, half);
    else if (await failsAlone(suspects.slice(half))) suspects = suspects.slice(half);
    else return undefined;
  }
  return suspects[0];
}

/** The first of the paths that the output names, and did not when all was intact. Code comes before the rest. */
export function namedIn(
  { output, intactOutput }: Pick<WorldFailure, 'output' | 'intactOutput'>,
  paths: readonly string[],
  { check: { cwd = '.' }, project: { packs } }: CheckAnalysis,
) {
  const byName = new Map<string, string[]>();
  for (const path of paths) byName.set(nameOf(path), [...(byName.get(nameOf(path)) ?? []), path]);
  const pathsIn = (text: string) =>
    (text.replaceAll('\\', '/').match(/[^\s"'`()<>[\]:,]*[./][^\s"'`()<>[\]:,]+/g) ?? [])
      .filter((word) => !/(^|\/)(node_modules|site-packages|lib\/python[\d.]+)\//.test(word))
      .flatMap((word) => {
        const fits = (path: string) => `/${word}`.endsWith(`/${path}`) || posix.join(cwd, word) === path;
        const fitting = byName.get(nameOf(word))?.filter(fits) ?? [];
        return fitting.sort((a, b) => b.length - a.length)[0] ?? [];
      });
  const before = new Set(pathsIn(intactOutput));
  const found = pathsIn(output).filter((path) => !before.has(path));
  return found.find((path) => isCode(path, packs)) ?? found[0];
}
