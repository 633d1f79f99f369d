// Which tests a runner says have failed.
import type { Hit, Packs } from '../packs/index.ts';
import { applyEdits, mergeSpans } from '../system/index.ts';
import { findAllIn, findIn } from './sections.ts';

export interface FailedTests {
  /** In the order of the output. */
  readonly names: readonly string[];
  /** By the runners' own totals. Undefined where they print none. */
  readonly count: number | undefined;
}

const MOST_NAMES = 10_000;
const FOLLOWING_CHARACTERS = 600;
const COUNT = /(\d+) (?:tests? )?(?:fail\w*|errors?)\b(?![:=])|(?:fail\w*|errors?)[:= ] *(\d+)(?! [a-z])/gi;
/** Node reports a group of tests as one more failure. */
const IS_GROUP = /^(?:\n(?!(?:not )?ok ).*){0,6}\nfailureType: 'subtestsFailed'/;
/** After this line, Mocha gives each group around a test a line of its own, and ends the title with a colon. */
const SPREADS_TITLES = /^\d+ failing$/;

/** Reads plain output. Undefined unless it shows a failed test by name. */
export function failedTestsIn(output: string, packs: Packs): FailedTests | undefined {
  const totals = findAllIn(packs, 'failed_total', output);
  // A numbered line or a cross may be anything, unless tests are known to have failed.
  if (totals.length === 0 && !findIn(packs, 'tests_failed', output) && !findIn(packs, 'failed_test', output)) {
    return undefined;
  }
  const titles = findAllIn(packs, 'failed_test_title', output);
  const [recap] = findAllIn(packs, 'failure_recap', output);
  const repeated = recap ? titles.filter(({ start }) => start > recap.start) : [];
  const isSpread = repeated.length > 0 && SPREADS_TITLES.test(recap?.text ?? '');
  const chosen = (repeated.length > 0 ? repeated : titles).slice(0, MOST_NAMES);
  const names = withoutRepeats(chosen.flatMap((title) => nameOf(title, output, isSpread, packs) || []));
  return names.length > 0 ? { names, count: sumOf(totals) || undefined } : undefined;
}

function nameOf({ text, end }: Hit, output: string, isSpread: boolean, packs: Packs): string {
  const following = output.slice(end, end + FOLLOWING_CHARACTERS);
  if (IS_GROUP.test(following)) return '';
  const rest = isSpread && !text.endsWith(':') ? /^(?:\n.*[^:\n])*\n.*:(?=\n|$)/.exec(following)?.[0] : undefined;
  const title = text + (rest ?? '').replaceAll('\n', ' ');
  const marks = mergeSpans(findAllIn(packs, 'test_title_mark', title)).map((span) => ({ span, text: '' }));
  return applyEdits(title, marks).trim();
}

/** Jest names a test with its groups and without, and Go fails a test along with its subtest. */
function withoutRepeats(names: readonly string[]): string[] {
  const covered = new Set(
    names.flatMap((name) => [
      ...Array.from(name.matchAll(/ [›>] /g), ({ index }) => name.slice(index + 3)),
      ...Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index)),
    ]),
  );
  return [...new Set(names)].filter((name) => !covered.has(name));
}

function sumOf(totals: readonly Hit[]): number {
  const lines = new Map(totals.map(({ start, text }) => [start, text]));
  const counts = [...lines.values()].flatMap((text) => [...text.matchAll(COUNT)]);
  return counts.reduce((sum, [, before, after]) => sum + Number(before ?? after), 0);
}
