// The ranges of all the source that a change touches.
import type { Packs } from '../../packs/index.ts';
import { placeFinder } from '../../system/index.ts';
import type { ChangedFile } from '../change/change.ts';
import type { ParsedFile } from '../syntax/parser.ts';
import { allIn, statementsOf } from '../syntax/statements.ts';
import { findPlainRanges, hunksOf } from './plain.ts';
import type { ChangedRange } from './range.ts';
import { findRanges, isDeclaration } from './ranges.ts';

export function rangesOf(sources: readonly ChangedFile[], packs: Packs): ChangedRange[] {
  const declarationsIn = (side: 'old' | 'now') =>
    sources.flatMap((file) => {
      const parsed = file[side]?.parsed;
      return parsed ? allIn(statementsOf(parsed, packs).statements).filter(isDeclaration) : [];
    });
  // A copy of a function that stays where it was is new code.
  const balance = new Map<string, number>();
  for (const { key } of declarationsIn('old')) balance.set(key, (balance.get(key) ?? 0) + 1);
  for (const { key } of declarationsIn('now')) balance.set(key, (balance.get(key) ?? 0) - 1);
  const moved = new Set([...balance].flatMap(([key, left]) => (left >= 0 ? key : [])));

  return sources.flatMap(({ path, old, now }) => {
    if (!now) return [];
    return now.parsed && !hasErrorInChange(now.parsed, old?.text ?? '')
      ? findRanges({ old: old?.parsed, now: now.parsed }, moved, packs)
      : findPlainRanges(path, old?.text, now.text, packs);
  });
}

function hasErrorInChange({ errors, text }: ParsedFile, oldText: string): boolean {
  if (errors.length === 0) return false;
  const placeOf = placeFinder(text);
  return hunksOf(oldText, text).some(({ line, added }) =>
    errors.some(({ start, end }) => placeOf(start).line < line + added.length && line <= placeOf(end).line),
  );
}
