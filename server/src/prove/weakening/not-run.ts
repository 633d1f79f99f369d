// Tests that are still there and no longer count: skipped, focused out, not collected, or cut off from their assertions.
import { quote } from '../../system/index.ts';
import type { World } from '../change/worlds.ts';
import type { Weakening } from '../result.ts';
import { ancestorsOf } from '../syntax/node.ts';
import { textsOf } from '../syntax/tokens.ts';
import type { Assertion } from './assertions.ts';
import type { Fate, Survivor } from './fates.ts';
import type { Unit } from './inventory.ts';
import { type Probe, type ReadChecks, tryProbes } from './probes.ts';

interface Suspect {
  readonly old: Probe;
  readonly now: Probe;
  readonly isSkipped: boolean;
}

const MOST_PROBES = 200;
const CONTROL_WORDS = new Set(
  'return continue break if try catch except exit recover suppress await async yield while for @'.split(' '),
);
const GUARD = /^(if|try|with|for|while|catch|except)_|function|lambda|func_literal/;

/** `base` is the whole project as the base has it. */
export async function findTestsNotRun(
  fates: readonly Fate[],
  nows: readonly Unit[],
  base: World,
  read: ReadChecks,
): Promise<Weakening[]> {
  const suspects = suspectsAmong(fates, nows).slice(0, MOST_PROBES);

  // A test that may fail prints its failure too, so those that are marked get runs of their own.
  const groups = [true, false].map((isMarked) =>
    suspects.filter(({ isSkipped }) => isSkipped === isMarked).map(({ now }) => now),
  );
  const failsNow = new Map(
    (await Promise.all(groups.map((probes) => tryProbes(probes, new Map(), read)))).flatMap((answers) => [...answers]),
  );
  const ignored = suspects.filter(({ now, isSkipped }) => !isSkipped && failsNow.get(now) === false);
  const failedBefore = await tryProbes(
    ignored.map(({ old }) => old),
    base,
    read,
  );

  const isCalled = ({ kind, name }: Unit) =>
    kind !== 'helper' || nows.some(({ tokens }) => textsOf(tokens, 'name').includes(name));
  const found = suspects.flatMap(({ old, now, isSkipped }): Weakening[] => {
    const { name } = old.unit;
    const place = { file: now.unit.file.path, line: now.unit.line, name };
    if (isSkipped && failsNow.get(now) !== true)
      return [{ ...place, kind: 'test_skipped', detail: `the test ${quote(name)} is now skipped, or allowed to fail` }];
    const isNotRun = failedBefore.get(old) ?? (!failsNow.has(now) && old.unit.kind === 'test' && !isCalled(now.unit));
    const detail = `${quote(name)} no longer counts: the checks pass even when it is made to fail`;
    return isNotRun ? [{ ...place, kind: 'test_not_run', detail }] : [];
  });
  return [...findFocus(fates, nows), ...found];
}

function findFocus(fates: readonly Fate[], nows: readonly Unit[]): Weakening[] {
  const earlier = new Map(fates.map(({ old, now }) => [now, old]));
  return nows
    .filter((unit) => unit.kind === 'test' && unit.focuses > (earlier.get(unit)?.focuses ?? 0))
    .map(({ file, line, name }) => ({
      file: file.path,
      line,
      name,
      kind: 'test_focused',
      detail: `the test ${quote(name)} is now focused, which keeps the others from running`,
    }));
}

function suspectsAmong(fates: readonly Fate[], nows: readonly Unit[]): Suspect[] {
  const reshaped = new Set(
    fates.flatMap(({ old, now }) => (now && old.kind !== 'test' && old.key !== now.key ? now.file : [])),
  );
  for (const unit of nows)
    if (unit.kind === 'helper' && !fates.some(({ now }) => now === unit)) reshaped.add(unit.file);
  const sampled = new Set<string>();
  return fates.flatMap(({ old, now, survivors, replaced }): Suspect[] => {
    const all = [...survivors, ...(now ? replaced.map((pair) => ({ ...pair, unit: now })) : [])];
    const suspectOf = (survivor: Survivor): Suspect[] => {
      const [before, after] = [placeOf(survivor.old, old), placeOf(survivor.now, survivor.unit)];
      return before && after ? [{ old: before, now: after, isSkipped: survivor.unit.skips > old.skips }] : [];
    };
    const last = all
      .filter(({ unit }) => unit === now)
      .toSorted((a, b) => b.now.node.start - a.now.node.start)
      .slice(0, 1);
    if (now && old.kind === 'test' && now.skips > old.skips) {
      const probes = [...last.flatMap(suspectOf), { old: startOf(old), now: startOf(now), isSkipped: true }];
      return probes.slice(0, 1);
    }
    const moved = all.filter((one) => one.unit !== now || guardsOf(one.now, one.unit) !== guardsOf(one.old, old));
    if (!now || old.kind === 'rest') return moved.flatMap(suspectOf);

    const twins = (unit: Unit, units: readonly Unit[]) =>
      units.filter(({ file, fullName }) => file === unit.file && fullName === unit.fullName).length;
    const isShadowed =
      twins(now, nows) > 1 &&
      twins(
        old,
        fates.map((fate) => fate.old),
      ) === 1;
    const isAltered = now.name !== old.name || now.kind !== old.kind || controlOf(now) !== controlOf(old) || isShadowed;
    // Where only what is around the tests has changed, one of each group stands for all.
    const group = `${now.file.path} ${now.fullName.slice(0, -now.name.length)}`;
    const isRehoused =
      now.file.path !== old.file.path ||
      now.fullName !== old.fullName ||
      reshaped.has(now.file) ||
      directivesOf(now) !== directivesOf(old);
    const isSample = isRehoused && now.kind === 'test' && now.skips === 0 && last.length > 0 && !sampled.has(group);
    if (isSample) sampled.add(group);
    return [...new Set([...moved, ...(isAltered || isSample ? last : [])])].flatMap(suspectOf);
  });
}

/** A row counts where the assertions that go through it do. */
function placeOf(assertion: Assertion, unit: Unit): Probe | undefined {
  const { node } = (assertion.isRow ? unit.assertions.findLast(({ isRow }) => !isRow) : assertion) ?? {};
  return node && { unit, node };
}

function startOf(unit: Unit): Probe {
  return { unit, node: unit.body?.children.findLast(({ isNamed }) => isNamed) ?? unit.file.root };
}

/** What stands between the start of a test and an assertion, and may keep it from running or its failure from counting. */
function guardsOf({ node }: Assertion, unit: Unit): string {
  return ancestorsOf(node)
    .filter(({ start, type }) => start > (unit.body?.start ?? unit.start) && GUARD.test(type))
    .map(({ type, text }) => (/^(if|for|while)_/.test(type) ? text.split('\n')[0] : type))
    .join();
}

function controlOf({ tokens }: Unit): string {
  return tokens.flatMap(({ text }) => (CONTROL_WORDS.has(text) ? text : [])).join();
}

/** Go leaves a file out of the build by a comment. */
function directivesOf({ file }: Unit): string | undefined {
  return /^\/\/ ?(go:build|\+build) .*/m.exec(file.text)?.[0];
}
