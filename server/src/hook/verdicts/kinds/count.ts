// A total of passing tests must be one that a run, or a sum of runs, can have given.
import { plural } from '../../../system/index.ts';
import { isTest, passedCountsIn } from '../../../tools/index.ts';
import type { TestCount } from '../../claims/passes.ts';
import { findRun } from '../../ledger/ledger.ts';
import { isComprehensive, isEvidence, type Run } from '../../ledger/step.ts';
import { code, contradicted, type JudgedClaim, type Report } from '../claim.ts';

/** Only a wrong count is listed. A right one is a part of the claim that the tests pass. */
export function judgeCounts({ closeout, latestWork, ledger, packs }: Report): JudgedClaim[] {
  const { testCounts } = closeout;
  if (testCounts.length === 0) return [];
  const work = latestWork();
  const unseen = testCounts.filter(({ passed }) => !work.runs.some((run) => ranTests(run) && showsNumber(run, passed)));
  const runs = unseen.length > 0 ? work.runs.filter(ranTests) : [];
  const [latest] = runs;
  // The summary of a red run may count its failures among its tests.
  if (!latest || latest.outcome().state === 'failed') return [];

  const counts = runs.map((run) => (run.outcome().partial ? [] : passedCountsIn(run.output(), packs)));
  if (counts.some((each) => each.length === 0)) return [];
  const all = counts.flat();
  // To run the same tests again adds none.
  const largest = new Map<string, number>();
  for (const [index, { folder, text }] of runs.entries()) {
    const key = `${folder ?? ''}\n${text}`;
    largest.set(key, Math.max(largest.get(key) ?? 0, sumOf(counts[index] ?? [])));
  }
  const total = sumOf([...largest.values()]);
  // A smaller number may count one file of the run: most likely one that was just written, or one named beside it.
  const mayBePart = (clause: string) =>
    !closeout.citedCommands.some(({ command }) => clause.includes(command)) &&
    (clause.includes('`') || work.changes.some(({ name }) => isTest(name, packs)));
  const isImpossible = ({ passed, clause }: TestCount) =>
    passed > total || (testCounts.length === 1 && passed < Math.min(...all) && !mayBePart(clause));
  const phrase = unseen.find(
    (count) => isImpossible(count) && !findRun(ledger, (run) => mayHaveGiven(run, count.passed)),
  );
  if (!phrase) return [];

  const shown = sumOf(counts[0] ?? []);
  const fact = `the last ${code(latest.written)} shows ${plural(shown, 'passing test')}`;
  return [{ kind: 'count', phrase, ...contradicted(fact, 'Give the count that the run printed.', latest) }];
}

function sumOf(counts: readonly number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

function ranTests(run: Run): boolean {
  const { kind } = run.purpose();
  return isEvidence(run) && (kind === 'test' || isComprehensive(kind) || run.outcome().about === 'test');
}

function showsNumber(run: Run, number: number): boolean {
  return new RegExp(`(?<![\\d.])${number}(?!\\d|\\.\\d)`).test(run.output());
}

function mayHaveGiven(run: Run, number: number): boolean {
  return run.purpose().kind !== 'read-only' && showsNumber(run, number);
}
