// What the results of checks add up to. The status item, the Testing view, the labels and the notification all word it here.
import type { ControlOutcome, ListedCheck, ReportedCheck } from '../../../server/src/lsp/protocol.ts';

export interface KnownCheck extends ListedCheck {
  /** Its latest result. */
  readonly result?: ReportedCheck | undefined;
  /** The files are no longer those that the result was taken on. */
  readonly stale: boolean;
  /** What its control is doing right now. */
  readonly step?: string | undefined;
}

export interface KnownSpec {
  readonly checks: readonly KnownCheck[];
  /** Why its latest run gave no results. */
  readonly fault?: { readonly message: string; readonly stale: boolean } | undefined;
  readonly isRunning: boolean;
}

export interface Standing {
  readonly word: 'FAIL_CONSTANT' | 'FAIL' | 'UNVERIFIED' | 'PARTIAL' | 'PASS';
  readonly icon: string;
  /** What the word alone would hide. */
  readonly caveats: readonly string[];
  /** Everything passed, on today's files, and nothing is weak. */
  readonly isClean: boolean;
}

// In the terminal's order of precedence.
const FAULTS = [
  { verdict: 'fail_constant', word: 'FAIL_CONSTANT', icon: 'circle-slash', counted: 'constant' },
  { verdict: 'failed', word: 'FAIL', icon: 'error', counted: 'failed' },
  { verdict: 'unverified', word: 'UNVERIFIED', icon: 'question', counted: 'unverified' },
] as const;

const CONTROLS: Record<ControlOutcome, { readonly finding: string; readonly doubt?: string }> = {
  caught: { finding: 'proved able to fail' },
  weak: { finding: 'weak', doubt: 'weak' },
  survived: { finding: 'cannot fail' },
  inconclusive: { finding: 'control inconclusive', doubt: 'inconclusive' },
  skipped: { finding: 'no control', doubt: 'without a control' },
};

/** Undefined while none of the specs has been run. */
export function standingOf(specs: readonly KnownSpec[]): Standing | undefined {
  const tried = specs.filter((spec) => spec.fault ?? enabledIn(spec).some(({ result }) => result));
  if (tried.length === 0) return undefined;
  const checks = tried.flatMap(enabledIn);
  const couldNotRun = tried.flatMap(({ fault }) => fault ?? []);

  const faults = FAULTS.flatMap(({ verdict, word, icon }) => {
    const found = checks.filter(({ result }) => result?.verdict === verdict);
    return [...found, ...(verdict === 'unverified' ? couldNotRun : [])].map(({ stale }) => ({ word, icon, stale }));
  });
  // A fault that still holds comes before a worse one that may be mended.
  const fault = faults.find(({ stale }) => !stale) ?? faults[0];
  if (fault?.stale) return { word: fault.word, icon: 'history', caveats: ['stale'], isClean: false };
  if (fault) return { word: fault.word, icon: fault.icon, caveats: [], isClean: false };

  const passed = checks.filter(({ result }) => result);
  const isPartial = passed.length < checks.length;
  const isStale = passed.some(({ stale }) => stale);
  const isWeak = passed.some(({ result }) => result?.control === 'weak');
  const isWhole = !isPartial && tried.length === specs.length;
  const caveats = [
    isStale && 'stale',
    isPartial && `${passed.length} of ${checks.length} checks`,
    !isPartial && !isWhole && `${tried.length} of ${specs.length} specs`,
    ...doubtsIn(passed),
  ].filter((caveat) => caveat !== false);
  const icon = isStale ? 'history' : isWeak ? 'warning' : isWhole ? 'pass' : 'circle-large-outline';
  return { word: isPartial ? 'PARTIAL' : 'PASS', icon, caveats, isClean: icon === 'pass' };
}

/** Such as `PASS (stale, 1 weak)`. */
export function headlineOf({ word, caveats }: Standing): string {
  return caveats.length > 0 ? `${word} (${caveats.join(', ')})` : word;
}

/** Such as `FAIL: 1 failed, 2 verified (1 weak), 1 not run`. */
export function summaryOf(spec: KnownSpec): string {
  const standing = standingOf([spec]);
  if (!standing) return 'not run';
  if (spec.fault) return `${headlineOf(standing)}: it could not run`;
  const checks = enabledIn(spec);
  const having = (verdict?: string) => checks.filter(({ result }) => result?.verdict === verdict);
  const doubts = doubtsIn(having('verified')).join(', ');
  const counts = [
    ...FAULTS.map(({ verdict, counted }) => counting(having(verdict), counted)),
    counting(having('verified'), doubts === '' ? 'verified' : `verified (${doubts})`),
    counting(having(), 'not run'),
  ];
  return `${standing.word}${standing.caveats.includes('stale') ? ' (stale)' : ''}: ${counts.flat().join(', ')}`;
}

/** A few words for beside a check's name. */
export function findingOf({ verdict, control }: ReportedCheck): string {
  if (verdict === 'verified') return `verified, ${CONTROLS[control].finding}`;
  return verdict === 'fail_constant' ? 'FAIL_CONSTANT' : verdict;
}

function enabledIn({ checks }: KnownSpec): KnownCheck[] {
  return checks.filter(({ enabled }) => enabled);
}

function doubtsIn(passed: readonly KnownCheck[]): string[] {
  return Object.entries(CONTROLS).flatMap(([outcome, { doubt }]) => {
    const found = passed.filter(({ result }) => result?.control === outcome);
    return doubt === undefined ? [] : counting(found, doubt);
  });
}

function counting(checks: readonly KnownCheck[], kind: string): string[] {
  return checks.length > 0 ? [`${checks.length} ${kind}`] : [];
}
