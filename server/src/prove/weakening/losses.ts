// Tests and assertions that are gone or changed, judged by running the base's tests on the new source.
import { lazy } from '../../system/index.ts';
import { patched, type World } from '../change/worlds.ts';
import type { Reading } from '../experiments/reading.ts';
import type { ChangedRange } from '../ranges/range.ts';
import type { ChangedExpectation, Weakening } from '../result.ts';
import { textsOf } from '../syntax/tokens.ts';
import { isAsStrong } from './assertions.ts';
import { type Fate, literalsOf, type Survivor, withoutMessages } from './fates.ts';
import { type Removals, wordsOf } from './features.ts';
import type { Unit } from './inventory.ts';
import type { ReadChecks } from './probes.ts';
import { namesCalledIn } from './subjects.ts';
import { differenceOf, lossesOf, type PlaceOf } from './wording.ts';

export interface LossContext {
  readonly nows: readonly Unit[];
  readonly removals: Removals;
  readonly ranges: readonly ChangedRange[];
  readonly baseTests: World;
  readonly baseSource: World;
  /** The base's tests on the new source. Undefined if they were not run. */
  readonly oldTests: () => Promise<Reading | undefined>;
  readonly read: ReadChecks;
  /** Whether today's tests catch each mutant of these functions that the base's do. */
  readonly catchesAsMuch: (functions: readonly string[]) => Promise<boolean>;
  readonly placeOf: PlaceOf;
}

export interface TestFindings {
  readonly weakened: Weakening[];
  readonly changedExpectations: ChangedExpectation[];
}

export async function judgeLosses(fates: readonly Fate[], context: LossContext): Promise<TestFindings> {
  const { nows, removals, ranges, baseTests, baseSource, read, catchesAsMuch, placeOf } = context;
  const changed = fates.filter(({ old, now }) => (now ? now.key !== old.key && !isOnlyExtended(old, now) : true));
  const oldTests = changed.length > 0 ? await context.oldTests() : undefined;
  const withRemovalsAlone = lazy(async () => {
    const edits = ranges.filter(({ isRemoval, isNew }) => !isRemoval && !isNew);
    const undone = patched([...new Set(edits.flatMap(({ undo }) => undo ?? []))]);
    return edits.length === 0 ? oldTests : undone && read(new Map([...baseTests, ...undone]));
  });
  const onBaseSource = lazy(() => read(baseSource));
  const mentions = ({ tokens }: Unit, words: ReadonlySet<string>) => wordsOf(tokens).some((word) => words.has(word));
  const newTests = nows.filter((unit) => unit.kind === 'test' && !fates.some(({ now }) => now === unit));

  const wentWithFeature = async (old: Unit) =>
    (removals.hasFewerStatements || mentions(old, removals.words)) && failsIn(await withRemovalsAlone(), old);

  /** A test that the change makes wrong gives way to one that needs the change, and any other to one that catches as much. */
  const findSuccessor = async ({ old, survivors }: Fate, fails: boolean) => {
    const hasItsValues = ({ tokens }: Unit) => literalsOf(old.tokens).every((one) => literalsOf(tokens).includes(one));
    const grown = fates
      .flatMap((fate) => (fate.now && fate.now.key !== fate.old.key ? fate.now : []))
      .filter(hasItsValues);
    const twins = fails ? [] : repeatsOf(old, nows);
    const candidates = [...survivors.map(({ unit }) => unit), ...newTests, ...grown, ...twins].filter((unit) =>
      testsTheSame(unit, old),
    );
    if (candidates.length === 0) return undefined;
    if (!fails) return (await catchesAsMuch(namesCalledIn(old))) ? candidates[0] : undefined;
    const reading = await onBaseSource();
    return candidates.find((unit) => reading?.ending === 'invalid' || failsIn(reading, unit));
  };

  const findings: TestFindings = { weakened: [], changedExpectations: [] };
  for (const fate of changed) {
    const { old, now, survivors, replaced } = fate;
    const usesWhatIsGone = oldTests?.ending !== 'passed' && mentions(old, removals.declared);
    const fails = usesWhatIsGone || failsIn(oldTests, old);
    const losses = lossesOf(fate, placeOf);
    const isOpen = losses.length > 0 && !usesWhatIsGone && !(fails && (await wentWithFeature(old)));
    // Several assertions may have become one that says it all in other words.
    const isRestated = async () =>
      !fails &&
      (replaced.length > 0 || survivors.some((one) => one.unit === now && expectsMore(one))) &&
      losses.every(({ kind }) => kind === 'assertion_dropped') &&
      catchesAsMuch(namesCalledIn(old));
    if (isOpen && now && (await isRestated())) continue;
    const successor = now ?? (isOpen ? await findSuccessor(fate, fails) : survivors[0]?.unit);
    if (isOpen && (now ?? !successor)) {
      const remark = fails ? '; as it was, it fails on the new source' : '';
      findings.weakened.push(...losses.map((loss) => ({ ...loss, detail: loss.detail + remark })));
    } else if (fails && (old.kind === 'test' || replaced.length > 0)) {
      const place = successor ? { file: successor.file.path, line: successor.line } : placeOf(old, old.start);
      const kind = successor ? 'rewritten' : 'removed';
      findings.changedExpectations.push({ ...place, kind, name: old.name, ...differenceOf(old, successor) });
    }
  }
  return findings;
}

/** All that it had is still there, in the same order, and ends in more assertions. */
export function isOnlyExtended(old: Unit, now: Unit): boolean {
  const gained = now.assertions.filter(({ key }) => !old.assertions.some((one) => one.key === key));
  const textsIn = ({ tokens }: Unit) => tokens.map(({ text }) => text);
  const keepsAll = old.assertions.every(({ key }) => now.assertions.some((one) => one.key === key));
  return holdsInOrder(textsIn(now), textsIn(old)) && keepsAll && (gained.length > 0 || old.kind === 'rest');
}

/** Where a run names no test, or a unit has no name that a run would print, any failure may be its own. */
export function failsIn(reading: Reading | undefined, { kind, name }: Unit): boolean {
  if (!reading || reading.ending === 'passed' || reading.ending === 'invalid') return false;
  if (kind !== 'test' || reading.failedTests.length === 0) return true;
  const parts = name.split(/\$\{[^}]*\}|%\w|\$\w+/).map((part) => part.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const title = new RegExp(`(^|\\W)${parts.join('.*')}($|[[/:]| +[([›>-]| \\.\\.\\.| FAILED)`);
  return reading.failedTests.some((line) => title.test(line.replaceAll('\\#', '#')));
}

function expectsMore({ old, now }: Survivor): boolean {
  return literalsOf(now.tokens).some((value) => !literalsOf(old.tokens).includes(value));
}

/** The tests that make the same calls, and have the same values in the same order, with or without others between them. */
function repeatsOf(old: Unit, nows: readonly Unit[]): Unit[] {
  const values = textsOf(withoutMessages(old), 'literal');
  if (values.length === 0) return [];
  const calls = namesCalledIn(old);
  return nows
    .filter(({ kind, tokens }) => kind === 'test' && holdsInOrder(textsOf(tokens, 'literal'), values))
    .filter((now) => calls.every((name) => namesCalledIn(now).includes(name)));
}

function holdsInOrder(whole: readonly string[], parts: readonly string[]): boolean {
  let index = 0;
  for (const text of whole) if (text === parts[index]) index++;
  return index === parts.length;
}

function testsTheSame(now: Unit, old: Unit): boolean {
  const checksAsMuch = now.assertions.some((one) => old.assertions.every((other) => isAsStrong(one, other)));
  return now.skips === 0 && checksAsMuch && namesCalledIn(old).some((name) => namesCalledIn(now).includes(name));
}
