import { structuredPatch } from 'diff';
import type { PlannedChange } from './plan.ts';

/** A change as the hunks of a unified diff, line by line. There are none for our own programs. */
export function hunksOf({ path, before = '', after = '', generated }: PlannedChange): string[][] {
  if (generated) return [];
  const { hunks } = structuredPatch(path, path, before, after, '', '', { context: 3, stripTrailingCr: true });
  return hunks.map(({ lines }) => lines.filter((line) => !line.startsWith('\\')));
}
