import type { Packs } from '../../packs/index.ts';
import { listOf, plural, quote } from '../../system/index.ts';
import { failedTestsIn, plainLines } from '../../tools/index.ts';
import type { KeptOutput } from './kept-output.ts';

const NAMES_SHOWN = 5;

/** Such as `40 tests failed: "a", "b" and 38 more`. A name is masked before it is shortened. */
export function describeFailedTests(
  output: KeptOutput,
  packs: Packs,
  mask: (text: string) => string,
): string | undefined {
  const failed = failedTestsIn(plainLines(output.ends), packs);
  if (!failed) return undefined;
  const count = failed.count ?? failed.names.length;
  const shown = failed.names.slice(0, Math.min(NAMES_SHOWN, count)).map((name) => quote(mask(name), 120));
  const more = count > shown.length ? [`${count - shown.length} more`] : [];
  const isLowerBound = failed.count === undefined && output.whole === undefined;
  return `${isLowerBound ? 'at least ' : ''}${plural(count, 'test')} failed: ${listOf([...shown, ...more])}`;
}
