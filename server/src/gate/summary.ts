import { plural } from '../system/index.ts';
import type { CheckResult, Confinement, Control, ControlOutcome, Verdict, Verification } from './result.ts';

const HEADLINES = { 0: 'PASS', 2: 'FAIL', 3: 'UNVERIFIED', 4: 'FAIL_CONSTANT' };

const VERDICT_NAMES: Record<Verdict, string> = {
  fail_constant: 'constant',
  failed: 'failed',
  unverified: 'unverified',
  verified: 'verified',
};

const CONTROL_LABELS: Record<ControlOutcome, string> = {
  caught: 'able to fail',
  weak: 'weak',
  survived: 'cannot fail',
  inconclusive: 'control inconclusive',
  skipped: 'no control',
};

const CONFINEMENTS: Record<Confinement, string> = {
  bwrap: 'confined by bwrap',
  unshare: 'confined by unshare',
  'sandbox-exec': 'confined by sandbox-exec',
  'read-only': 'only reading a copy',
  unconfined: 'unconfined, in a copy',
};

/** What a check's control found, such as `able to fail: it fails when the source is removed`. */
export function describeControl(control: Control): string {
  const memory = control.remembered ? ' (remembered from an earlier run)' : '';
  const confinement = control.confinement ? ` (${CONFINEMENTS[control.confinement]})` : '';
  return `${CONTROL_LABELS[control.outcome]}${memory}: ${control.detail}${confinement}`;
}

/** The last line of a report, such as `FAIL: 1 failed, 2 verified`. */
export function summarize({ results, exitCode, strict, unselectedCount }: Verification): string {
  const { weak, inconclusive } = countControls(results);
  const verdicts = results.map(({ verdict }) => verdict);
  const notes = [
    listCounts(verdicts, VERDICT_NAMES),
    strict && weak > 0 && `--strict refuses ${plural(weak, 'weak check')}`,
    strict && inconclusive > 0 && `--strict refuses ${plural(inconclusive, 'inconclusive control')}`,
    unselectedCount > 0 && `${plural(unselectedCount, 'other check')} not run`,
  ];
  return `${HEADLINES[exitCode]}: ${notes.filter(Boolean).join('; ')}`;
}

/** Such as `3 proved able to fail (1 remembered), 0 weak, 1 inconclusive`. */
export function summarizeControls({ results, controls }: Verification): string {
  if (!controls) return 'turned off, so no check was proved able to fail';
  const { caught, remembered, weak, inconclusive, opted_out } = countControls(results);
  const memory = remembered > 0 ? ` (${remembered} remembered)` : '';
  const optedOut = opted_out > 0 ? `, ${opted_out} opted out` : '';
  const confinements = results.flatMap(({ control }) => (control.remembered ? [] : (control.confinement ?? [])));
  const ran = listCounts(confinements, CONFINEMENTS, 'ran ');
  const counts = `${caught} proved able to fail${memory}, ${weak} weak, ${inconclusive} inconclusive${optedOut}`;
  return ran === '' ? counts : `${counts}; ${ran}`;
}

/** The results that most need attention first, and otherwise in the spec's order. */
export function worstFirst(results: readonly CheckResult[]): CheckResult[] {
  const order = ['fail_constant', 'failed', 'unverified', 'weak', 'inconclusive', 'skipped', 'caught'];
  const rank = ({ verdict, control }: CheckResult) => order.indexOf(verdict === 'verified' ? control.outcome : verdict);
  return results.toSorted((a, b) => rank(a) - rank(b));
}

export function countControls(results: readonly CheckResult[]) {
  const passing = results.filter(({ verdict }) => verdict === 'verified');
  const count = (outcome: ControlOutcome) => passing.filter(({ control }) => control.outcome === outcome).length;
  return {
    caught: count('caught'),
    remembered: passing.filter(({ control }) => control.remembered).length,
    weak: count('weak'),
    inconclusive: count('inconclusive'),
    opted_out: count('skipped'),
  };
}

/** How often each kind is found, in the order of `names`: `1 failed, 2 verified`. */
function listCounts<Kind extends string>(found: readonly Kind[], names: Record<Kind, string>, lead = ''): string {
  const counts = Object.entries<string>(names).flatMap(([kind, name]) => {
    const count = found.filter((one) => one === kind).length;
    return count > 0 ? `${count} ${lead}${name}` : [];
  });
  return counts.join(', ');
}
