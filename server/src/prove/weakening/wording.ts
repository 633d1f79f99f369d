// What became of a test, in words and as lines.
import { lineAt, placeFinder, quote, type Span } from '../../system/index.ts';
import { hunksOf, linesOf } from '../ranges/plain.ts';
import type { ChangedExpectation, Weakening } from '../result.ts';
import { namedIn } from '../syntax/node.ts';
import { isAsStrong, TRIVIAL } from './assertions.ts';
import type { Fate } from './fates.ts';
import type { Unit } from './inventory.ts';

/** Where something of the base stood, in its file as it stands. */
export type PlaceOf = (unit: Unit, offset: number) => { file: string; line: number };

const MOST_LINES_SHOWN = 20;

/** The lines that differ between two texts, a few of each. */
export function changedLines(before: string, after: string): Pick<ChangedExpectation, 'old' | 'new'> {
  const hunks = hunksOf(before, after);
  const cut = (lines: string[]) =>
    lines.length > MOST_LINES_SHOWN ? [...lines.slice(0, MOST_LINES_SHOWN), '…'] : lines;
  return { old: cut(hunks.flatMap(({ removed }) => removed)), new: cut(hunks.flatMap(({ added }) => added)) };
}

export function differenceOf(old: Unit, now: Unit | undefined) {
  const textOf = ({ file, start, end }: Unit) =>
    file.text.slice(lineAt(file.text, start).start, lineAt(file.text, end).end);
  return changedLines(textOf(old), now ? textOf(now) : '');
}

export function lossesOf({ old, now, replaced, dropped, isLost }: Fate, placeOf: PlaceOf): Weakening[] {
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
    .filter((pair) => !isAsStrong(pair.now, pair.old))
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
