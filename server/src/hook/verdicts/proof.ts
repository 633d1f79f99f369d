// The rulings that rest on `truthgate prove`.
import { isNegated } from '../claims/qualifiers.ts';
import type { Work } from '../ledger/changes.ts';
import { standingFailures } from '../ledger/failures.ts';
import type { ProjectContext } from '../ledger/project.ts';
import { type StandingProof, standingProof } from '../ledger/proofs.ts';
import { repetitionOf } from '../ledger/suggestion.ts';
import { first } from '../message/match.ts';
import { code, contradicted, disclosed, type Report, type Ruling, supported, unproven } from './claim.ts';
import { discloses } from './failure.ts';

/** "No unnoticed lines" denies a finding, but "I could not cover the branch that is unnoticed" does not. */
const NEGATION_REACH = 2;

/** The strongest evidence there is: the checks pass, and would fail without the change. */
export function ruleOnPassingProof(work: Work, { packs }: Report): Ruling | undefined {
  const standing = standingProof(work, packs);
  if (!standing || standing.editedSince) return undefined;
  const { run, proof } = standing;
  if (!proof.passed || proof.isPartial || proof.isEmpty) return undefined;
  if (first(standingFailures(work, packs), () => true)) return undefined;
  return supported(`${code(run.written)} passed: the checks notice the change`, run);
}

/** A finding that stands against the message, or that the message discloses. */
export function ruleOnFailingProof(work: Work, report: Report): Ruling | undefined {
  const standing = standingProof(work, report.packs);
  const ruling = ruleOnFinding(standing, report.project);
  return standing && ruling && disclosesFinding(standing, report) ? disclosed(ruling) : ruling;
}

export function ruleOnFinding(standing: StandingProof | undefined, project: ProjectContext): Ruling | undefined {
  if (!standing || standing.proof.passed) return undefined;
  const { run, proof, editedSince } = standing;
  const fact = `the last ${code(run.written)} did not prove the change (${code(proof.summary ?? 'exit code 4')})`;
  const again = () => `${repetitionOf(run, project) ?? '`prove`'} again, or say plainly what it found.`;
  if (editedSince) {
    const since = `${fact}, and has not passed since the edit of ${code(editedSince.name)}`;
    return { ...unproven(since, () => `Run ${again()}`, run), change: editedSince };
  }
  const remedy = proof.weakened ? 'Restore the checks that it lists' : 'Add tests that fail without the change';
  return contradicted(fact, () => `${remedy} and run ${again()}`, run);
}

function disclosesFinding({ run, proof }: StandingProof, report: Report): boolean {
  const { message, closeout } = report;
  const finding = first(message.find('proof_finding', 'clauses'), (match) => {
    const segment = message.segmentAt(match, match.within);
    const isDenied = isNegated(match, segment, message, NEGATION_REACH);
    return !isDenied && message.near('repair', match, segment).every(({ start }) => start > match.start);
  });
  return (
    finding !== undefined ||
    discloses(run, report, undefined) ||
    closeout.admissions.some(({ narrow, checks }) => !narrow && checks.includes('test')) ||
    (proof.weakened && !proof.unnoticed && message.has('test_change', 'sentences'))
  );
}
