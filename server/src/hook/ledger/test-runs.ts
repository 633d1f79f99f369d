// Which tests a run included, and which of them it showed to fail.
import { posix } from 'node:path';
import type { Packs } from '../../packs/index.ts';
import { lineAt, oncePer } from '../../system/index.ts';
import { findAllIn, findIn, isCode, isTest, isWhole, selectionOf, type TestSelection } from '../../tools/index.ts';
import type { Run } from './step.ts';

const WHOLE: TestSelection = { paths: [], names: [], excluded: [], isVague: false };
const PATH = /[\w@.-]*\w(?:[/\\][\w@.-]+)+|[\w.-]+\.\w+/g;
const MOST_FAILURES = 50;

export const selectionOfRun = oncePer(({ command, purpose }: Run, packs: Packs): TestSelection =>
  command && purpose().kind === 'test' && !purpose().isGuess ? selectionOf(command, packs) : WHOLE,
);

export function isWholeRun(run: Run, packs: Packs): boolean {
  return isWhole(selectionOfRun(run, packs));
}

/** Whether its command, its folder or its output speaks of end-to-end tests. */
export function showsEndToEnd({ text, folder = '', output }: Run, packs: Packs): boolean {
  return [text, folder, output()].some((each) => findIn(packs, 'e2e_run', each));
}

/** The lines of a run's output that name a failed test, or its file. */
export const failureLinesOf = oncePer((run: Run, packs: Packs): readonly string[] => {
  const output = run.output();
  const hits = (['failed_test', 'failed_test_name'] as const).flatMap((section) => findAllIn(packs, section, output));
  const lines = hits.slice(0, MOST_FAILURES).map(({ start }) => {
    const line = lineAt(output, start);
    return output.slice(line.start, line.end);
  });
  return [...new Set(lines)].filter((line) => line.includes(' ') || line.includes('\t'));
});

/** Whether some later runs, taken together, included the tests that a run failed on, or was stopped in. */
export function repeatFailedTests(later: readonly Run[], failed: Run, packs: Packs): boolean {
  const own = selectionOfRun(failed, packs);
  const lines = failureLinesOf(failed, packs);
  const shown = lines.length > 0 ? lines.join('\n') : failed.output();
  const selections = later
    .filter((run) => isSameSuite(run, failed, packs))
    .map((run) => selectionOfRun(run, packs))
    .filter(({ excluded }) => excluded.every((each) => own.excluded.includes(each) || !mentions(shown, each)));
  if (selections.some((selection) => includesAllOf(selection, own))) return true;
  if (failed.outcome().stopped) return false;

  const byName = selections.filter(({ names }) => names.length === 0 || names.some((name) => mentions(shown, name)));
  const files = [...new Set(lines.flatMap((line) => failedFileIn(line, packs) ?? []))];
  const includes = (file: string) =>
    byName.some(({ paths }) => paths.length === 0 || paths.some((path) => overlap(path, file)));
  // Output that was cut down to its counts does not say which tests failed. They are most likely those run next.
  return files.length > 0 ? files.every(includes) : (lines.length > 0 ? byName : selections).length > 0;
}

/** The lines of failures that a run shows and an earlier one does not. Undefined unless both name theirs. */
export function newFailures(run: Run, earlier: Run, packs: Packs): string[] | undefined {
  const nameIn = (line: string) => line.replace(/ - .*|[\d.]+ ?m?s\b|:\d+|^\d+\)/g, '');
  const [lines, old] = [failureLinesOf(run, packs), failureLinesOf(earlier, packs).map(nameIn)];
  return lines.length === 0 || old.length === 0 ? undefined : lines.filter((line) => !old.includes(nameIn(line)));
}

/** A selector as it would appear in a longer path, without `./`, wildcards or the name of a test. */
export function keyOf(selector: string): string {
  return selector
    .replaceAll('\\', '/')
    .replace(/::.*|:\d+$|\/?\.\.\.$|\*.*/, '')
    .replace(/^(?:\.{1,2}\/)+|\/$/g, '');
}

function includesAllOf({ paths, names }: TestSelection, other: TestSelection): boolean {
  const isIn = (path: string) =>
    paths.some((each) => keyOf(path).includes(keyOf(each)) || keyOf(each).endsWith(keyOf(path)));
  const hasPaths = paths.length === 0 || (other.paths.length > 0 && other.paths.every(isIn));
  const hasName = (name: string) => names.some((each) => name.includes(each));
  return hasPaths && (names.length === 0 || (other.names.length > 0 && other.names.every(hasName)));
}

/** `npm run test:unit` does not repeat `npm run test:e2e`. */
function isSameSuite(later: Run, failed: Run, packs: Packs): boolean {
  const isEndToEnd = (text: string) => findIn(packs, 'e2e_run', text) !== undefined;
  const isOwnTask = isEndToEnd(failed.text) && isWholeRun(failed, packs);
  return !isOwnTask || later.purpose().kind !== 'test' || isEndToEnd(later.text) || isEndToEnd(later.output());
}

/** A file of tests, or else what Go prints after FAIL: a package. */
function failedFileIn(line: string, packs: Packs): string | undefined {
  const file = line.match(PATH)?.find((path) => isCode(path, packs) && isTest(path.replaceAll('\\', '/'), packs));
  return file?.replaceAll('\\', '/') ?? /^FAIL\s+(\S+)\s+\S+$/.exec(line)?.[1];
}

/** The two may start from different folders, and a selector may be a module's dotted name. */
function overlap(selector: string, file: string): boolean {
  const key = keyOf(selector);
  const stem = posix.basename(file).replace(/\..*/, '');
  return mentions(file, key) || mentions(key, file) || (!key.includes('/') && key.split('.').includes(stem));
}

function mentions(text: string, part: string): boolean {
  return text.toLowerCase().includes(keyOf(part).toLowerCase());
}
