// Tests and assertions that are gone or changed, judged by running the base's tests on the new source.
import { lazy, lineAt, placeFinder, quote, type Span } from '../../system/index.ts';
import { patched, type World } from '../change/worlds.ts';
import type { Reading } from '../experiments/reading.ts';
import { hunksOf, linesOf } from '../ranges/plain.ts';
import type { ChangedRange } from '../ranges/range.ts';
import type { ChangedExpectation, Weakening } from '../result.ts';
import { calleeOf, descend, isCall, namedIn } from '../syntax/node.ts';
import type { Token } from '../syntax/tokens.ts';
import { TRIVIAL } from './assertions.ts';
import type { Fate } from './fates.ts';
import { type Removals, wordsOf } from './features.ts';
import type { Unit } from './inventory.ts';
import type { ReadChecks } from './probes.ts';

export interface LossContext {
  readonly nows: readonly Unit[];
  readonly removals: Removals;
  readonly ranges: readonly ChangedRange[];
  readonly baseTests: World;
  /** The base's tests on the new source. Undefined if they were not run. */
  readonly oldTests: () => Promise<Reading | undefined>;
  readonly read: ReadChecks | undefined;
  /** Where something of the base stood, in its file as it stands. */
  readonly placeOf: (unit: Unit, offset: number) => { file: string; line: number };
}

export interface TestFindings {
  readonly weakened: Weakening[];
  readonly changedExpectations: ChangedExpectation[];
}

const MOST_LINES_SHOWN = 20;

export async function judgeLosses(fates: readonly Fate[], context: LossContext): Promise<TestFindings> {
  const { nows, removals, ranges, baseTests, read, placeOf } = context;
  const changed = fates.filter(({ old, now, isLost }) =>
    now ? now.key !== old.key && !isOnlyExtended(old, now) : isLost || old.kind === 'test',
  );
  const findings: TestFindings = { weakened: [], changedExpectations: [] };
  const oldTests = changed.length > 0 ? await context.oldTests() : undefined;
  const withRemovalsAlone = lazy(async () => {
    const edits = ranges.filter(({ isRemoval, isNew }) => !isRemoval && !isNew);
    const undone = patched([...new Set(edits.flatMap(({ undo }) => undo ?? []))]);
    return edits.length === 0 ? oldTests : undone && read?.(new Map([...baseTests, ...undone]));
  });
  const mentions = (tokens: readonly Token[], words: ReadonlySet<string>) =>
    wordsOf(tokens).some((word) => words.has(word));
  const newTests = nows.filter((unit) => unit.kind === 'test' && !fates.some(({ now }) => now === unit));

  for (const fate of changed) {
    const { old, now } = fate;
    const usesWhatIsGone = oldTests?.ending !== 'passed' && mentions(old.tokens, removals.declared);
    const fails = usesWhatIsGone || failsIn(oldTests, old);
    const losses = lossesOf(fate, placeOf);
    const isRemoval = removals.hasFewerStatements || mentions(old.tokens, removals.words);
    const isExcused =
      losses.length > 0 && fails && (usesWhatIsGone || (isRemoval && failsIn(await withRemovalsAlone(), old)));
    const successor =
      now ?? fate.survivors[0]?.unit ?? (fails ? newTests.find((unit) => isSuccessor(unit, old)) : undefined);
    const isRewritten = !now && fails && successor !== undefined;
    if (losses.length > 0 && !isExcused && !isRewritten) {
      findings.weakened.push(
        ...losses.map((loss) =>
          fails ? { ...loss, detail: `${loss.detail}; as it was, it fails on the new source` } : loss,
        ),
      );
    } else if (fails && (old.kind === 'test' || fate.replaced.length > 0)) {
      const place = successor ? { file: successor.file.path, line: successor.line } : placeOf(old, old.start);
      findings.changedExpectations.push({
        ...place,
        kind: successor ? 'rewritten' : 'removed',
        name: old.name,
        ...differenceOf(old, successor),
      });
    }
  }
  return findings;
}

/** The lines that differ between two texts, a few of each. */
export function changedLines(before: string, after: string): Pick<ChangedExpectation, 'old' | 'new'> {
  const hunks = hunksOf(before, after);
  const cut = (lines: string[]) =>
    lines.length > MOST_LINES_SHOWN ? [...lines.slice(0, MOST_LINES_SHOWN), '…'] : lines;
  return { old: cut(hunks.flatMap(({ removed }) => removed)), new: cut(hunks.flatMap(({ added }) => added)) };
}

function differenceOf(old: Unit, now: Unit | undefined) {
  const textOf = ({ file, start, end }: Unit) =>
    file.text.slice(lineAt(file.text, start).start, lineAt(file.text, end).end);
  return changedLines(textOf(old), now ? textOf(now) : '');
}

function lossesOf({ old, now, replaced, dropped, isLost }: Fate, placeOf: LossContext['placeOf']): Weakening[] {
  const { name } = old;
  const codeOf = ({ start, end }: Span, { file }: Unit) =>
    quote(
      linesOf(file.text.slice(start, end))
        .map((line) => line.trim())
        .join(' '),
      100,
    );
  if (!now) {
    const isChecking = old.kind === 'test' ? old.skips === 0 : old.kind === 'rest' && dropped.length > 0;
    return isLost && isChecking
      ? [{ ...placeOf(old, old.start), name, kind: 'test_removed', detail: `the test ${quote(name)} is removed` }]
      : [];
  }
  const statementsIn = ({ body, file }: Unit) =>
    namedIn(body).filter((node) => !file.language.isInert(namedIn(node)[0] ?? node) && !file.language.isInert(node))
      .length;
  const isEmptied =
    old.assertions.length === 0
      ? old.kind === 'test' && statementsIn(old) > 0 && statementsIn(now) === 0
      : now.assertions.length === 0 && dropped.length > 0;
  if (isEmptied)
    return [
      {
        file: now.file.path,
        line: now.line,
        name,
        kind: 'test_emptied',
        detail: `${quote(name)} no longer checks anything`,
      },
    ];

  const weaker = replaced
    .filter((pair) => pair.now.strength < pair.old.strength)
    .map(({ old: before, now: after }): Weakening => ({
      file: now.file.path,
      line: placeFinder(now.file.text)(after.node.start).line,
      name,
      kind: 'assertion_trivial',
      detail: `${quote(name)} had ${codeOf(before.node, old)} and now has ${codeOf(after.node, now)}, which ${after.strength === TRIVIAL ? 'cannot fail' : 'many values pass'}`,
    }));
  const gone = dropped.map(({ node, isRow }): Weakening => {
    const place = placeOf(old, node.start);
    const last = placeFinder(now.file.text)(now.end).line;
    const line = place.file === now.file.path && now.line <= place.line && place.line <= last ? place.line : now.line;
    return {
      file: now.file.path,
      line,
      name,
      kind: 'assertion_dropped',
      detail: `${quote(name)} lost ${isRow ? 'the case' : 'the assertion'} ${codeOf(node, old)}`,
    };
  });
  return [...weaker, ...gone];
}

/** All that it had is still there, in the same order, and ends in more assertions. */
function isOnlyExtended(old: Unit, now: Unit): boolean {
  const gained = now.assertions.filter(({ key }) => !old.assertions.some((one) => one.key === key));
  let index = 0;
  for (const { text } of now.tokens) if (text === old.tokens[index]?.text) index++;
  const keepsAll = old.assertions.every(({ key }) => now.assertions.some((one) => one.key === key));
  return index === old.tokens.length && keepsAll && (gained.length > 0 || old.kind === 'rest');
}

/** Where a run names no test, or a unit has no name that a run would print, any failure may be its own. */
function failsIn(reading: Reading | undefined, { kind, name }: Unit): boolean {
  if (!reading || reading.ending === 'passed' || reading.ending === 'invalid') return false;
  if (kind !== 'test' || reading.failedTests.length === 0) return true;
  const parts = name.split(/\$\{[^}]*\}|%\w|\$\w+/).map((part) => part.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const title = new RegExp(`(^|\\W)${parts.join('.*')}($|[[/:]| +[([›>-]| \\.\\.\\.| FAILED)`);
  return reading.failedTests.some((line) => title.test(line.replaceAll('\\#', '#')));
}

/** A new test of the same code takes the place of one that the change made wrong. */
function isSuccessor(now: Unit, old: Unit): boolean {
  const subjectsOf = ({ body, assertions }: Unit) =>
    (body ? [...descend(body)] : [])
      .filter((node) => isCall(node) && !assertions.some((one) => one.node === node))
      .map(calleeOf)
      .filter((callee) => callee !== 'expect');
  const subjects = subjectsOf(now);
  const best = Math.max(...old.assertions.map(({ strength }) => strength), TRIVIAL);
  return (
    now.skips === 0 &&
    now.assertions.some(({ strength }) => strength >= best) &&
    subjectsOf(old).some((callee) => subjects.includes(callee))
  );
}
