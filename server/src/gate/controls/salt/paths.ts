import { posix } from 'node:path';
import { lists } from '../../../shell/index.ts';
import { isSearcher, nameOf, pathsFor, type TraceStep, wordsAfter } from '../../../tools/index.ts';
import { BLANK, FOLDER, type PathChange } from '../../worlds/world.ts';
import type { CheckAnalysis } from '../command/analysis.ts';
import { looseWordsIn, stringsIn } from '../command/literals.ts';
import { pathsOf } from '../command/roles.ts';

const STEM = 'salt';
/** Two names that start alike, for a check that forbids a repeated prefix. */
const TWINS = [`${STEM}.txt`, `${STEM}.bak`];
const LARGEST_FILE = 2 ** 31;
const SIZE_UNITS: Partial<Record<string, number>> = { c: 1, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };

export type AddedPath = readonly [path: string, change: PathChange];

/** A path for each one that the command names or searches for, in case it is there to forbid that path. */
export function pathsToAdd(
  { check, trace, project }: CheckAnalysis,
  code: readonly string[],
  salted: PathChange,
): AddedPath[] {
  const byName = (path: string): AddedPath[] =>
    /\.|^[A-Z_]+$|[*?]/.test(nameOf(path))
      ? [[instanceOf(path), salted]]
      : [
          [path, FOLDER],
          [`${path}/${STEM}.txt`, salted],
        ];
  const words = [...trace.lines.flatMap(({ source }) => looseWordsIn(source)), ...code.flatMap(stringsIn)];
  const folders = [...new Set([check.cwd ?? '.', ...trace.programs.flatMap((program) => program.folders)])];
  const mentioned = words.filter((word) => /^[\w.*?/@-]+$/.test(word)).flatMap((word) => pathsFor(word, folders));
  // A program that walks a folder picks its files by a wildcard or by their ending.
  const endings = words.filter((word) => /^(\*+\/?)*\.\w+$/.test(word)).map((word) => STEM + posix.extname(`x${word}`));
  const walked = [check.cwd ?? '.', ...mentioned.filter((path) => project.entries.get(path) === 'folder')];
  return [
    ...trace.steps.flatMap((step) => pathsOfStep(step, salted, byName)),
    ...mentioned.flatMap(byName),
    ...walked.flatMap((folder) => [...TWINS, ...endings].map((name): AddedPath => [posix.join(folder, name), salted])),
  ];
}

function pathsOfStep(step: TraceStep, salted: PathChange, byName: (path: string) => AddedPath[]): AddedPath[] {
  const { use, tool, args, paths, names, folders } = step;
  if (use === 'tests' || lists('cd pushd mkdir cp mv rm ln tee touch', tool)) return [];
  if (tool === 'test' || tool === '[') {
    const asked = (operator: RegExp, change: PathChange) =>
      pathsOf(wordsAfter(args, operator), step).map((path): AddedPath => [instanceOf(path), change]);
    return [
      ...asked(/^-d$/, FOLDER),
      ...asked(/^-[hL]$/, { kind: 'dangling-link' }),
      ...asked(/^-[efrsw]$/, salted),
      ...asked(/^-x$/, { kind: 'file', text: '', mode: 0o755 }),
    ];
  }
  const named = pathsOf(paths, step);
  const starts = paths.length > 0 ? named : folders.slice(0, 1);
  const searches = tool === 'find' || isSearcher(tool) || tool === 'git';
  const wildcards = searches
    ? [...names.map(({ resolved }) => resolved.replace(/^[!*]*\/|^!/, '')), `${STEM}.txt`]
    : [];
  const kinds = tool === 'find' ? kindsSoughtByFind(step, salted) : [salted];
  const found = starts.flatMap((start) =>
    wildcards.flatMap((wildcard) =>
      kinds.flatMap((change) =>
        pathsFor(instanceOf(wildcard), [instanceOf(start)]).map((path): AddedPath => [path, change]),
      ),
    ),
  );
  return [...named.flatMap(byName), ...found];
}

function kindsSoughtByFind({ args }: TraceStep, salted: PathChange): PathChange[] {
  const text = args.map(({ value }) => value).join(' ');
  const [, count, unit = ''] = /-size \+(\d+)(\w?)/.exec(text) ?? [];
  if (/-type d/.test(text) && !text.includes('-prune')) return [FOLDER];
  if (/-x?type l/.test(text)) return [{ kind: 'dangling-link' }];
  if (/-empty|-size 0/.test(text)) return [BLANK];
  if (salted.kind !== 'file') return [salted];
  const size =
    count === undefined ? undefined : Math.min((Number(count) + 1) * (SIZE_UNITS[unit] ?? 512), LARGEST_FILE);
  return [{ ...salted, size, mode: /(?<!(!|-not) )-(perm|executable)/.test(text) ? 0o777 : undefined }];
}

/** One path that a wildcard matches. */
function instanceOf(wildcard: string): string {
  return wildcard
    .replace(/\*\*\//g, '')
    .replace(
      /\{([^,{}]*),[^{}]*\}|\[(?![!^])(.)[^\]]*\]/g,
      (_, first?: string, member?: string) => first ?? member ?? '',
    )
    .replace(/\*+/g, STEM)
    .replaceAll('?', 'x');
}
