import { existsSync } from 'node:fs';
import { readSpec } from '../../gate/index.ts';
import { LIMITS, placeFinder, printable, readTextFile } from '../../system/index.ts';
import type { Query } from './handler.ts';

export const listChecks: Query<'truthgate/listChecks'> = ({ path }, { unsaved }) => {
  if (!unsaved.has(path) && !existsSync(path)) return null;
  const text = unsaved.get(path) ?? readTextFile(path, LIMITS.specBytes);
  const placeOf = placeFinder(text);
  const positionOf = (offset: number) => {
    const { line, column } = placeOf(offset);
    return { line: line - 1, character: column - 1 };
  };
  const timesSeen = new Map<string, number>();

  return readSpec(text).entries.map(({ name: written, enabled, span }, index) => {
    const name = printable(written?.trim() || 'unnamed check');
    const occurrence = (timesSeen.get(name) ?? 0) + 1;
    timesSeen.set(name, occurrence);
    const range = { start: positionOf(span.start), end: positionOf(span.end) };
    return { id: `${occurrence} ${name}`, index, name, enabled, range };
  });
};
