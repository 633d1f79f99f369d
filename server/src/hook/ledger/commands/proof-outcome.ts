// Reads how `truthgate prove` ended: from its exit status, its last line or its JSON.
import { isProve } from '../../../tools/index.ts';
import type { Outcome, ProofResult } from '../step.ts';
import { outcomeOfCheck } from './check-outcome.ts';
import type { Execution } from './execution.ts';
import { isSoleSuspect, prerequisitesOf } from './exit-status.ts';

/** What its output shows. */
interface Shown extends Omit<ProofResult, 'passed'> {
  readonly code: number | undefined;
  /** How the spec's checks went, which exit code 4 does not tell. */
  readonly checks: Outcome['state'];
}

/** The headlines that `verify` has too are told apart by what follows them. */
const LAST_LINE =
  /^(?:((?:NOT |PARTLY )?PROVED): .*|(FAIL): \d+ checks? failed.*|(UNVERIFIED): (?!\d+ unverified).*)$/gm;
const CODES: Partial<Record<string, number>> = {
  PROVED: 0,
  'PARTLY PROVED': 0,
  FAIL: 2,
  UNVERIFIED: 3,
  'NOT PROVED': 4,
};
const MISUSE = /^truthgate: /m;
/** A check's evidence has an `exit_code` too, further in. */
const OWN_EXIT_CODE = /^(?: {2}|\{(?:"\w+":(?:"[^"\n]*"|\w+|\[\]),)*)"exit_code": ?(\d)\b/m;

export function outcomeOfProof(execution: Execution): Outcome {
  const { command, status, output } = execution;
  const { code: shownCode, checks, ...shown } = shownBy(execution);
  const ownCode = status?.code === 0 || isSoleSuspect(command, status?.suspects) ? status?.code : undefined;
  // A script can drop the status.
  const code = shownCode ?? ownCode ?? (MISUSE.test(output) ? 1 : undefined);
  if (code === 0) return { state: 'passed', proof: { ...shown, passed: true } };
  if (code === 1 || code === 3) return { state: 'void', cause: 'it proved nothing' };
  if (code === 4 && checks !== 'failed') {
    const cause = checks === 'void' ? 'a check could not run' : undefined;
    return { state: checks, cause, proof: { ...shown, passed: false, summary: shown.summary ?? 'exit code 4' } };
  }

  const asCheck = outcomeOfCheck(execution);
  if (code === undefined) {
    // Without its verdict, a check that is seen to pass says nothing of the rest.
    const isBlamed = asCheck.state === 'failed' && !status;
    if (isBlamed || asCheck.state === 'void') return asCheck;
    return status
      ? { state: 'void', cause: 'its line failed before it gave a verdict' }
      : { ...asCheck, state: 'unknown' };
  }
  const failure = asCheck.state === 'failed' && asCheck.about && !asCheck.sharesBlame ? asCheck : undefined;
  const outcome = failure ?? { state: 'failed', cause: shown.summary ?? `exit code ${code}` };
  return code === 4 ? { ...outcome, proof: { ...shown, passed: false } } : outcome;
}

/** Whether a `prove` that needed this command to succeed is seen to have run. The line's status is then not its own. */
export function ledToProof(execution: Execution): boolean {
  const { command, line, others } = execution;
  const follows = [...others].some(([other, its]) => isProve(its) && prerequisitesOf(other, line).includes(command));
  return follows && shownBy(execution).code !== undefined;
}

function shownBy({ output, printed }: Execution): Shown {
  const last = [...output.matchAll(LAST_LINE)].at(-1);
  return last ? shownInText(last[0], last[1] ?? last[2] ?? last[3] ?? '') : shownInJson(printed);
}

function shownInText(summary: string, headline: string): Shown {
  const unrun = /checks? could not run/.test(summary) ? 'void' : 'passed';
  return {
    code: CODES[headline],
    checks: /checks? failed/.test(summary) ? 'failed' : unrun,
    summary,
    unnoticed: /\d unnoticed/.test(summary),
    weakened: /\d weakened/.test(summary),
    isPartial: /\d inconclusive/.test(summary),
    isEmpty: summary.includes('no changed source'),
  };
}

/** The JSON is often cut short or filtered, so it is searched and not parsed. */
function shownInJson(json: string): Shown {
  const has = (key: string, value: string) => new RegExp(`"${key}": ?"${value}"`).test(json);
  const [unnoticed, weakened] = [has('outcome', 'unnoticed'), /"weakened": ?\[\s*\{/.test(json)];
  const stated = OWN_EXIT_CODE.exec(json)?.[1];
  const found = [unnoticed && 'unnoticed lines', weakened && 'weakened checks'].filter(Boolean).join(' and ');
  // Experiments are made only once the checks have passed.
  const passed = unnoticed || has('verdict', 'verified') ? 'passed' : 'unknown';
  const unrun = has('verdict', 'unverified') ? 'void' : passed;
  return {
    code: stated === undefined ? (found ? 4 : undefined) : Number(stated),
    checks: has('verdict', 'failed') ? 'failed' : unrun,
    summary: found || undefined,
    unnoticed,
    weakened,
    isPartial: has('outcome', 'inconclusive'),
    isEmpty: /"changes": ?\[\]/.test(json),
  };
}
