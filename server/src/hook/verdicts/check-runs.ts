// Which runs may have been the check that a claim names.
import type { Packs } from '../../packs/index.ts';
import { type CheckKind, findLine, isOwnCheck, scriptPathOf } from '../../tools/index.ts';
import type { CheckClaim } from '../claims/check-claims.ts';
import { CHECK_SECTIONS } from '../claims/passes.ts';
import { compiles } from '../ledger/relevance.ts';
import { isComprehensive, isEvidence, kindOf, type Run } from '../ledger/step.ts';
import type { Report } from './claim.ts';

/** Package managers and task runners print each script before they run it. */
const ECHOED_LINE = /^(?:[>$]|\[[\w:-]+\] \$) .*/gm;

/** Last first. */
export function runsOf(claim: CheckClaim, check: CheckKind, { latestWork, packs }: Report): Run[] {
  const runs = latestWork().runs.filter((run) => run.purpose().kind !== 'read-only' && mayBe(run, claim, check, packs));
  const isOneOff = (run: Run) => (isProgram(run) || run.purpose().isGuess === true) && !isTask(run, packs);
  // Where a runner ran, "the tests" are its tests, and not a one-off script that prints "ok".
  const hasRunner =
    check === 'test' &&
    claim.scope !== 'part' &&
    claim.scope !== 'e2e' &&
    runs.some((run) => run.purpose().kind === 'test' && !isOneOff(run));
  return hasRunner ? runs.filter((run) => !isOneOff(run) || (isProgram(run) && kindOf(run) === 'test')) : runs;
}

export function kindIs(run: Run, check: CheckKind): boolean {
  return run.purpose().kind !== 'read-only' && (run.purpose().kind === check || kindOf(run) === check);
}

function mayBe(run: Run, claim: CheckClaim, check: CheckKind, packs: Packs): boolean {
  const { kind } = run.purpose();
  if (isComprehensive(kind) || kindIs(run, check)) return true;
  const isNamedIn = (text: string) => packs.section(CHECK_SECTIONS[check]).find(text) !== undefined;
  if (isProgram(run)) {
    if (check === 'test')
      return (
        claim.scope === 'part' ||
        claim.scope === 'e2e' ||
        /\bpass|\bok\b|✓|✔|✅/i.test(run.output()) ||
        isTask(run, packs)
      );
    return isNamedIn(run.text) || isTask(run, packs) || (check !== 'lint' && compiles(run, packs));
  }
  if (kind === 'commit' || kind === 'log') return isEvidence(run) && (check !== 'test' || kind === 'log');
  if (kind === 'format') return check === 'lint' && /fmt|format|prettier/i.test(claim.name);
  if (isNamedIn(run.output().match(ECHOED_LINE)?.join('\n') ?? '')) return true;
  if (check === 'lint') return findLine(packs, 'lint_passed', run.output()) !== undefined;
  if (check === 'typecheck') return kind === 'build' || compiles(run, packs);
  const onlyChecksTypes = /noemit|type.?check/i.test(run.text) && /build/i.test(claim.name);
  return check === 'build' && (compiles(run, packs) || (kind === 'typecheck' && !onlyChecksTypes));
}

export function isProgram(run: Run): boolean {
  return run.purpose().kind === 'execution' || run.purpose().kind === 'probe';
}

/** A task or a script of the project may run anything. */
function isTask({ purpose, command }: Run, packs: Packs): boolean {
  return (
    purpose().entry?.section === 'task_runner' ||
    (command !== undefined && isOwnCheck(scriptPathOf(command, purpose()), packs))
  );
}
