// The tests that are most likely to notice a change. Hiding the others works with any runner that looks for its files.
import { posix } from 'node:path';
import type { CheckAnalysis, ProjectListing } from '../../gate/index.ts';
import { oncePer } from '../../system/index.ts';
import { isTest, nameOf, readProjectText } from '../../tools/index.ts';
import type { ChangedFile } from '../change/change.ts';
import type { World } from '../change/worlds.ts';
import type { ChangedRange } from '../ranges/range.ts';

/** Compiled languages are left out: their test files need each other, and the build takes most of the time. */
const TEST_FILE = /[._-](test|spec)\.[cm]?[jt]sx?$|(^|\/)test_[^/]*\.py$|_test\.py$|_(spec|test)\.rb$/;
const MOST_FILES_READ = 2000;
const MOST_GUESSED = 4;

const testFilesOf = oncePer(({ files, packs }: ProjectListing) =>
  [...files].filter((path) => TEST_FILE.test(path) && isTest(path, packs)).sort(),
);

/** Hides the test files that neither change nor speak of what does. */
export function unrelatedTests(
  files: readonly ChangedFile[],
  ranges: readonly ChangedRange[],
  project: ProjectListing,
): World {
  const tests = testFilesOf(project);
  const changed = tests.filter((path) => files.some((file) => file.path === path));
  const stems = new Set(ranges.map(({ file }) => stemOf(file)));
  const functions = [...new Set(ranges.flatMap((range) => range.function ?? []))]
    .map(bare)
    .filter((name) => name.length > 3);
  const scoreOf = (path: string) => {
    const text = (readProjectText(project.root, path) ?? '').toLowerCase().replaceAll('_', '');
    const uses = functions.reduce((sum, name) => sum + Math.log1p(text.split(name).length - 1), 0);
    return uses + (stems.has(stemOf(path)) ? 3 : 0) + (functions.some((name) => bare(path).includes(name)) ? 3 : 0);
  };
  const guessed = tests
    .filter((path) => !changed.includes(path))
    .slice(0, MOST_FILES_READ)
    .map((path) => ({ path, score: scoreOf(path) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, changed.length > 0 ? 1 : MOST_GUESSED);
  return testsOtherThan([...changed, ...guessed.map(({ path }) => path)], project);
}

/** Hides all test files but these. Empty where that would not leave out most. */
export function testsOtherThan(kept: readonly string[], project: ProjectListing): World {
  const tests = testFilesOf(project);
  const isWorthIt = kept.length > 0 && kept.length <= tests.length / 2;
  return new Map(isWorthIt ? tests.filter((path) => !kept.includes(path)).map((path) => [path, undefined]) : []);
}

/** A few of the test files that an output names, from all over it. */
export function testFilesIn(output: string, { project, trace }: CheckAnalysis): string[] {
  const paths = output
    .split(/[\s:'"()]+/)
    .map((word) => word.replace(`${project.root}/`, '').replace(/^(\/\/|\.\/)/, ''))
    .map((path) => (project.files.has(`${trace.folder}/${path}`) ? `${trace.folder}/${path}` : path));
  const named = [...new Set(paths)].filter((path) => project.files.has(path) && testFilesOf(project).includes(path));
  return named.filter((_, index) => index % Math.ceil(named.length / MOST_GUESSED) === 0).sort();
}

function stemOf(path: string): string {
  const [stem = ''] = nameOf(path)
    .replace(/^test_|_(test|spec)(?=\.)/, '')
    .split('.');
  return bare(/^(index|__init__)$/.test(stem) ? nameOf(posix.dirname(path)) : stem);
}

function bare(name: string): string {
  return name.toLowerCase().replace(/[_#-]/g, '');
}
