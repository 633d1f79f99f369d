import type { ExitCode } from '../gate/index.ts';
import { plural } from '../system/index.ts';
import type { Outcome, Proof } from './result.ts';

const HEADLINES = { 0: 'PROVED', 2: 'FAIL', 3: 'UNVERIFIED', 4: 'NOT PROVED' };
const WORST_FIRST: readonly Outcome[] = ['unnoticed', 'inconclusive', 'covered', 'pinned'];

/** The last line of a report, such as `NOT PROVED: 1 weakened, 2 unnoticed, 3 pinned`. */
export function summarizeProof(proof: Proof): string {
  const { checks, changes, weakened, waivers, exitCode, strict } = proof;
  const counts = countOutcomes(proof);
  const checksThatAre = (verdict: string) => checks.filter((check) => check.verdict === verdict).length;
  const [failed, unverified] = [checksThatAre('failed'), checksThatAre('unverified')];
  const found = [
    failed > 0 && `${plural(failed, 'check')} failed`,
    unverified > 0 && `${plural(unverified, 'check')} could not run`,
    weakened.length > 0 && `${weakened.length} weakened`,
    ...WORST_FIRST.map((outcome) => counts[outcome] > 0 && `${counts[outcome]} ${outcome}`),
    changes.length === 0 && 'no changed source needs an outcome',
    waivers.length > 0 && plural(waivers.length, 'waiver'),
  ];
  const notes = [
    found.filter(Boolean).join(', '),
    strict && changes.length > 0 && counts.pinned === 0 && '--strict refuses a change with nothing pinned',
    strict && counts.inconclusive > 0 && `--strict refuses ${plural(counts.inconclusive, 'inconclusive range')}`,
  ];
  const headline = exitCode === 0 && counts.inconclusive > 0 ? 'PARTLY PROVED' : HEADLINES[exitCode];
  return `${headline}: ${notes.filter(Boolean).join('; ')}`;
}

export function countOutcomes({ changes }: Pick<Proof, 'changes'>): Record<Outcome, number> {
  const counts = { pinned: 0, covered: 0, unnoticed: 0, inconclusive: 0 };
  for (const { outcome } of changes) counts[outcome]++;
  return counts;
}

export function exitCodeOf({
  checks,
  changes,
  weakened,
  strict,
}: Pick<Proof, 'checks' | 'changes' | 'weakened' | 'strict'>): ExitCode {
  const has = (outcome: string) => changes.some((range) => range.outcome === outcome);
  if (weakened.length > 0 || has('unnoticed')) return 4;
  if (checks.some(({ verdict }) => verdict === 'failed')) return 2;
  const ranNothing =
    changes.length > 0 &&
    changes.every(({ reason }) => reason === 'checks' || reason === 'budget' || reason === 'flaky');
  if (ranNothing || checks.some(({ verdict }) => verdict === 'unverified')) return 3;
  if (strict && changes.length > 0 && !has('pinned')) return 4;
  return strict && has('inconclusive') ? 3 : 0;
}
