// How a change weakens the tests, and which of their expectations it changes.
import type { ProjectListing } from '../../gate/index.ts';
import type { Packs } from '../../packs/index.ts';
import { lazy, placeFinder, quote, uniqueBy } from '../../system/index.ts';
import { findIn, isCode, nameOf, weakeningsIn } from '../../tools/index.ts';
import type { ChangedFile } from '../change/change.ts';
import { asOnBase, baseSource, baseTests, type World } from '../change/worlds.ts';
import type { Experiments } from '../experiments/experiments.ts';
import { hunksOf, lineAfterChange } from '../ranges/plain.ts';
import type { ChangedRange } from '../ranges/range.ts';
import type { ChangedExpectation, Weakening } from '../result.ts';
import { catchesAsMuch, editedTestsAmong, findLostCatches } from './catches.ts';
import { fatesOf } from './fates.ts';
import { removalsIn } from './features.ts';
import { inventoryOf, type Unit } from './inventory.ts';
import { judgeLosses, type TestFindings } from './losses.ts';
import { findTestsNotRun } from './not-run.ts';
import { pairUnits } from './pairs.ts';
import { changedLines } from './wording.ts';

const PLAIN_KINDS = { skipped: 'test_skipped', deleted: 'test_removed', emptied: 'assertion_dropped' } as const;
const PLAIN_WORDS = { skipped: 'is now skipped', deleted: 'is removed', emptied: 'lost an assertion' };

/** Without `experiments` the tests are only read. `isOnlyRead` says that some run which was called for gave no answer. */
export async function judgeTests(
  files: readonly ChangedFile[],
  ranges: readonly ChangedRange[],
  project: ProjectListing,
  experiments: Experiments | undefined,
): Promise<TestFindings & { isOnlyRead: boolean }> {
  const { packs } = project;
  let isOnlyRead = false;
  // The changed tests are among the related ones, so those answer for them wherever they can run.
  const read = async (world: World) => {
    const reading = (await experiments?.first.read(world)) ?? (await experiments?.whole.read(world));
    isOnlyRead ||= !reading;
    return reading;
  };
  const sources = files.filter(({ role }) => role === 'source');
  const tests = files.filter(({ role, unreadable }) => role === 'test' && !unreadable);
  const unitsOf = (side: 'old' | 'now') =>
    [...tests, ...sources].flatMap((file) => {
      const parsed = file[side]?.parsed;
      if (!parsed || (file.role === 'source' && !parsed.language.isTestModule)) return [];
      return inventoryOf(parsed, packs).filter(({ kind }) => file.role === 'test' || kind === 'test');
    });
  const [olds, nows] = [unitsOf('old'), unitsOf('now')];
  const fileOf = (oldPath: string) => files.find(({ old }) => old?.path === oldPath);
  const removals = removalsIn(sources, packs);
  const pairs = pairUnits(olds, nows, (path) => fileOf(path)?.path ?? path);
  const data = tests.flatMap(({ old, now }) =>
    now && !now.parsed ? hunksOf(old?.text ?? '', now.text).flatMap(({ added }) => added) : [],
  );
  const fates = fatesOf(olds, nows, { pairs, removals, data, packs });
  const placeOf = ({ file }: Unit, offset: number) => {
    const { path = file.path, now } = fileOf(file.path) ?? {};
    return { file: path, line: now ? lineAfterChange(placeFinder(file.text)(offset).line, file.text, now.text) : 1 };
  };

  const world = baseTests(files);
  const changesBehaviour = files.some(({ role }) => role !== 'test');
  const oldTests = lazy(async () => (changesBehaviour ? read(world) : undefined));
  const catches = experiments && { baseTests: world, experiments, project };
  const context = {
    nows,
    removals,
    ranges,
    baseTests: world,
    baseSource: baseSource(files),
    oldTests,
    read,
    placeOf,
    catchesAsMuch: async (functions: readonly string[]) => catches !== undefined && catchesAsMuch(functions, catches),
  };
  const [losses, notRun] = await Promise.all([
    judgeLosses(fates, context),
    findTestsNotRun(fates, nows, asOnBase(files), read),
  ]);

  const stored = tests.filter(({ path, old, now }) => old && now && findIn(packs, 'expected_output_file', path));
  const isOutdated = stored.length > 0 && !['passed', undefined].includes((await oldTests())?.ending);
  const plain = tests.filter(({ path, old, now }) => old && !(now ?? old).parsed && isCode(path, packs));
  const isSwitchedOff = ({ file, name }: Pick<Weakening, 'file' | 'name'>) =>
    notRun.some((other) => other.kind !== 'test_focused' && other.file === file && other.name === name);
  const weakened = [
    ...notRun,
    ...losses.weakened.filter((loss) => !isSwitchedOff(loss)),
    ...plain.flatMap((file) => plainWeakenings(file, tests, packs)),
  ];
  const edited = editedTestsAmong(fates, nows).filter(
    ({ now }) => !weakened.some(({ file }) => file === now.file.path),
  );
  if (catches && edited.length > 0 && (!changesBehaviour || (await oldTests())?.ending === 'passed')) {
    weakened.push(...(await findLostCatches(edited, catches)));
  }
  return {
    isOnlyRead,
    weakened: uniqueBy(weakened, ({ file, line, detail }) => `${file} ${line} ${detail}`),
    changedExpectations: [
      ...losses.changedExpectations.filter((one) => !isSwitchedOff(one)),
      ...(isOutdated ? stored.map(snapshotOf) : []),
    ],
  };
}

function snapshotOf({ path, old, now }: ChangedFile): ChangedExpectation {
  const [before, after] = [old?.text ?? '', now?.text ?? ''];
  const line = hunksOf(before, after)[0]?.line ?? 1;
  return { file: path, line, kind: 'snapshot', name: nameOf(path), ...changedLines(before, after) };
}

/** In a language that no grammar reads, a test is known by its lines, and has moved if another file has its name. */
function plainWeakenings({ path, old, now }: ChangedFile, tests: readonly ChangedFile[], packs: Packs): Weakening[] {
  const [before, after] = [old?.text ?? '', now?.text ?? ''];
  const hasMoved = (name: string) =>
    tests.some((other) => other.now?.text.includes(name) && !other.old?.text.includes(name));
  return weakeningsIn({ before, after }, packs).flatMap(({ how, test: name }) => {
    if (how === 'expectation' || (how === 'deleted' && (name === undefined || hasMoved(name)))) return [];
    const oldLine = placeFinder(before)(Math.max(0, before.indexOf(name ?? ''))).line;
    const detail = `${name === undefined ? 'a test' : `the test ${quote(name)}`} ${PLAIN_WORDS[how]}`;
    return {
      file: path,
      line: now ? lineAfterChange(oldLine, before, after) : 1,
      name,
      kind: PLAIN_KINDS[how],
      detail,
    };
  });
}
