import { posix } from 'node:path';
import { lists } from '../../../shell/index.ts';
import { nameOf } from '../../trace/file-kinds.ts';
import type { Step } from '../../trace/step.ts';
import { pathsFor } from '../../trace/trace.ts';
import { isSearcher, wordsAfter } from '../../trace/utilities.ts';
import { BLANK, type Change, FOLDER } from '../../worlds/world.ts';
import { looseWordsIn, stringsIn } from '../command/literals.ts';
import { pathsOf } from '../command/roles.ts';
import type { Subject } from '../command/subject.ts';

const STEM = 'salt';
/** Two names that start alike, for a check that forbids a repeated prefix. */
const TWINS = [`${STEM}.txt`, `${STEM}.bak`];
const LARGEST_FILE = 2 ** 31;
const SIZE_UNITS: Partial<Record<string, number>> = { c: 1, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };

export type Plant = readonly [path: string, change: Change];

/** A path for each one that the command names or searches for, in case it is there to forbid that path. */
export function plantsFor({ trace, survey }: Subject, code: readonly string[], salted: Change): Plant[] {
  const byName = (path: string): Plant[] =>
    /\.|^[A-Z_]+$|[*?]/.test(nameOf(path))
      ? [[instanceOf(path), salted]]
      : [
          [path, FOLDER],
          [`${path}/${STEM}.txt`, salted],
        ];
  const words = [...trace.lines.flatMap(({ source }) => looseWordsIn(source)), ...code.flatMap(stringsIn)];
  const folders = [...new Set(['.', ...trace.programs.flatMap((program) => program.folders)])];
  const mentioned = words.filter((word) => /^[\w.*?/@-]+$/.test(word)).flatMap((word) => pathsFor(word, folders));
  // A program that walks a folder picks its files by a wildcard or by their ending.
  const endings = words.filter((word) => /^(\*+\/?)*\.\w+$/.test(word)).map((word) => STEM + posix.extname(`x${word}`));
  const walked = ['.', ...mentioned.filter((path) => survey.entries.get(path) === 'folder')];
  return [
    ...trace.steps.flatMap((step) => plantsOfStep(step, salted, byName)),
    ...mentioned.flatMap(byName),
    ...walked.flatMap((folder) => [...TWINS, ...endings].map((name): Plant => [posix.join(folder, name), salted])),
  ];
}

function plantsOfStep(step: Step, salted: Change, byName: (path: string) => Plant[]): Plant[] {
  const { use, tool, args, paths, names, folders } = step;
  if (use === 'tests' || lists('cd pushd mkdir cp mv rm ln tee touch', tool)) return [];
  if (tool === 'test' || tool === '[') {
    const asked = (operator: RegExp, change: Change) =>
      pathsOf(wordsAfter(args, operator), step).map((path): Plant => [instanceOf(path), change]);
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
        pathsFor(instanceOf(wildcard), [instanceOf(start)]).map((path): Plant => [path, change]),
      ),
    ),
  );
  return [...named.flatMap(byName), ...found];
}

function kindsSoughtByFind({ args }: Step, salted: Change): Change[] {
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
