import { type PlannedChange, hunksOf, type Plan } from '../../install/index.ts';
import { printable } from '../../system/index.ts';
import { colours } from '../colours.ts';

/** A line for each file that a plan touches. A dry run also shows how the user's own files would change. */
export function planLines({ changes }: Plan, { dryRun }: { dryRun: boolean }): string[] {
  return changes.flatMap((change) => [
    `${actionOf(change, dryRun)} ${printable(change.path)}`,
    ...(dryRun ? hunksOf(change).flatMap((hunk, index) => [...(index > 0 ? ['  …'] : []), ...hunk.map(diffLine)]) : []),
  ]);
}

function actionOf({ before, after }: PlannedChange, dryRun: boolean): string {
  if (after === undefined) return dryRun ? 'Would remove' : 'Removed';
  if (before === undefined) return dryRun ? 'Would create' : 'Created';
  return dryRun ? 'Would change' : 'Changed';
}

function diffLine(line: string): string {
  const paint = { '+': colours.green, '-': colours.red }[line.charAt(0)] ?? colours.dim;
  return `  ${paint(printable(line.replaceAll('\t', '  ').replace('\ufeff', '')))}`;
}
