// Compares the base's tests with today's by the mutants that they catch, which shows what reading them cannot.
import type { ProjectListing } from '../../gate/index.ts';
import { inTurns, placeFinder, quote, uniqueBy } from '../../system/index.ts';
import { patched, type World } from '../change/worlds.ts';
import type { Experiments } from '../experiments/experiments.ts';
import { isSlow } from '../experiments/judges.ts';
import type { Mutant } from '../ranges/range.ts';
import type { Weakening } from '../result.ts';
import { namedIn } from '../syntax/node.ts';
import { coreOf } from '../syntax/statements.ts';
import { keyOf, tokensOf } from '../syntax/tokens.ts';
import type { Fate } from './fates.ts';
import type { Unit } from './inventory.ts';
import { failsIn, isOnlyExtended } from './losses.ts';
import { callsIn, findSubjects, namesCalledIn, type Subject } from './subjects.ts';

export interface CatchContext {
  readonly baseTests: World;
  readonly experiments: Experiments;
  readonly project: ProjectListing;
}

/** `now` is the test as it stands, or the one that it was merged into. */
export interface EditedTest {
  readonly old: Unit;
  readonly now: Unit;
}

const MOST_MUTANTS = 40;
const MUTANTS_OF_SLOW_CHECKS = 6;

/** False too where the functions are not found, are too large to try, or give no answer. */
export async function catchesAsMuch(functions: readonly string[], context: CatchContext): Promise<boolean> {
  const { whole } = context.experiments;
  const [own, ofHelpers] = mutantsOf(await findSubjects(functions, context.project));
  if (own.length === 0 || own.length > MOST_MUTANTS) return false;
  const trials = [...(await whole.tryEach([...own, ...ofHelpers.slice(0, mostMutantsFor(context))], 'caught'))];

  if (trials.some(([, { state }]) => state === 'undecided') || !trials.some(([, { state }]) => state === 'failed'))
    return false;
  const survivors = trials.flatMap(([mutant, { state }]) => (state === 'passed' ? (patched([mutant]) ?? []) : []));
  const before = await Promise.all(survivors.map((world) => whole.tryWorld(new Map([...context.baseTests, ...world]))));
  return before.every(({ state }) => state === 'passed');
}

/** The tests that were edited or merged, and all those of a file whose imports, helpers or set-up were. */
export function editedTestsAmong(fates: readonly Fate[], nows: readonly Unit[]): EditedTest[] {
  const pairs = fates.flatMap(({ old, now }) => (now ? { old, now } : []));
  const isEdited = ({ old, now }: EditedTest) => old.key !== now.key && !isOnlyExtended(old, now);
  // What is added beside a new test is taken to be for that test.
  const hasNewTest = ({ file }: Unit) =>
    nows.some((unit) => unit.file === file && unit.kind === 'test' && !pairs.some(({ now }) => now === unit));
  const reshaped = pairs
    .filter(({ old }) => old.kind !== 'test')
    .filter(
      (pair) =>
        isEdited(pair) ||
        (pair.old.key !== pair.now.key && !hasNewTest(pair.now)) ||
        (pair.old.kind === 'rest' && importedBy(pair.old).some((word) => !importedBy(pair.now).includes(word))),
    )
    .map(({ now }) => now.file);
  const merged = fates.flatMap(({ old, now, survivors: [first] }) => (!now && first ? { old, now: first.unit } : []));
  const edited = pairs.filter((pair) => isEdited(pair) || reshaped.includes(pair.now.file));
  return [...edited, ...merged].filter(({ old }) => old.kind === 'test');
}

/** Each of these tests that failed on a mutant which now passes every check. The base's tests must pass on the source. */
export async function findLostCatches(tests: readonly EditedTest[], context: CatchContext): Promise<Weakening[]> {
  const { first, whole } = context.experiments;
  const mutants = await mutantsFor(tests, context);
  // Only a survivor is of interest, so no catch needs to be confirmed.
  const trials = await first.tryEach(mutants, 'caught', () => false);
  const found: Weakening[] = [];
  for (const mutant of mutants) {
    const world = trials.get(mutant)?.state === 'passed' ? patched([mutant]) : undefined;
    const before = world && (await first.tryWorld(new Map([...context.baseTests, ...world])));
    if (!world || before?.state !== 'failed' || before.reading.ending !== 'failed') continue;
    const test = tests.find(({ old }) => failsIn(before.reading, old));
    if (!test || (await whole.tryWorld(world)).state !== 'passed') continue;
    const { line } = placeFinder(mutant.file.text)(mutant.shown[0]?.span.start ?? 0);
    found.push({
      file: test.now.file.path,
      line: test.now.line,
      name: test.old.name,
      kind: 'catches_less',
      detail: `${quote(test.old.name)} failed when ${mutant.description} on line ${line} of ${quote(mutant.file.path)}, and now no check does`,
    });
  }
  return uniqueBy(found, ({ file, line }) => `${file} ${line}`);
}

/** A boundary counts only where every test still makes the same calls. */
async function mutantsFor(tests: readonly EditedTest[], context: CatchContext): Promise<Mutant[]> {
  const callsOf = (unit: Unit) => callsIn(unit).map((call) => keyOf(tokensOf([call], unit.file.language)));
  const hasSameCalls = tests.every(({ old, now }) => callsOf(old).every((call) => callsOf(now).includes(call)));
  const subjects = await findSubjects(
    tests.flatMap(({ old }) => namesCalledIn(old)),
    context.project,
  );
  return mutantsOf(subjects)
    .flat()
    .filter(({ isBoundary }) => hasSameCalls || !isBoundary)
    .slice(0, mostMutantsFor(context));
}

/** Those of the functions that tests call, and those of their helpers. The most telling of each function come first. */
function mutantsOf(subjects: readonly Subject[]): [Mutant[], Mutant[]] {
  const of = (helpers: boolean) =>
    inTurns(subjects.filter(({ isHelper }) => isHelper === helpers).map(({ mutants }) => inTurns(mutants)));
  return [of(false), of(true)];
}

function mostMutantsFor({ experiments }: CatchContext): number {
  return experiments.whole.suites.some(({ judge }) => isSlow(judge)) ? MUTANTS_OF_SLOW_CHECKS : MOST_MUTANTS;
}

function importedBy({ file: { root, language } }: Unit): string[] {
  const imports = namedIn(root).filter((node) => language.isInert(coreOf(node)));
  return imports.flatMap(({ text }) => text.match(/[\w./:@-]+/g) ?? []);
}
