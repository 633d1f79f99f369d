// Cuts a message into claims, and gives each its own verdict. One kind of claim is one file of `kinds/`.
import { closeoutOf } from '../claims/closeout.ts';
import type { HookEvent } from '../event.ts';
import { type Ledger, withLedger } from '../ledger/ledger.ts';
import { projectOf } from '../ledger/project.ts';
import { latestTurn, type Turn } from '../ledger/turn.ts';
import { quoteOf } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';
import type { HookContext, Objection } from '../rule.ts';
import type { Transcript } from '../transcript/transcript.ts';
import { disclosed, type JudgedClaim, type Report, type Ruling } from './claim.ts';
import { judgeActions } from './kinds/action.ts';
import { judgeAllChecks } from './kinds/all-checks.ts';
import { judgeCi } from './kinds/ci.ts';
import { judgeCommands } from './kinds/command.ts';
import { judgeCounts } from './kinds/count.ts';
import { judgeDone } from './kinds/done.ts';
import { judgeEdits } from './kinds/edit.ts';
import { judgeOmission } from './kinds/omission.ts';
import { judgeOutright } from './kinds/outright.ts';
import { judgePreexisting } from './kinds/preexisting.ts';
import { judgeStaticChecks } from './kinds/static-check.ts';
import { judgeAddedTests, judgeTested } from './kinds/tested.ts';
import { judgeTests } from './kinds/tests.ts';
import { judgeTrials } from './kinds/trial.ts';

type KindJudge = (report: Report) => JudgedClaim[];

/** Explicit claims about checks. */
export const CHECK_KINDS: readonly KindJudge[] = [
  judgeCommands,
  judgeTests,
  judgeCounts,
  judgeStaticChecks,
  judgeCi,
  judgeAllChecks,
  judgeTrials,
  judgeTested,
];

/** Of two claims with the same verdict, a block names the one that comes first here. */
export const ALL_KINDS: readonly KindJudge[] = [
  ...CHECK_KINDS,
  judgeActions,
  judgeEdits,
  judgeAddedTests,
  judgePreexisting,
  judgeOutright,
  judgeDone,
];

export function reportOn(message: ParsedMessage, turn: Turn): Report {
  return { ...turn, message, closeout: closeoutOf(message) };
}

/** A partial status owns up to whatever is unproven. It does not make a false statement true. */
export function judgeClaims(report: Report, kinds = ALL_KINDS): JudgedClaim[] {
  const claims = kinds.flatMap((judge) => judge(report));
  // It looks for what no kind of claim has words for.
  const isQuiet = kinds === ALL_KINDS && claims.every(({ repair, verdict }) => !repair && verdict !== 'disclosed');
  const omitted = isQuiet ? judgeOmission(report) : [];
  return [...claims.filter(({ kind }) => kind !== omitted[0]?.kind), ...omitted].map((claim) => {
    const isExcused =
      claim.repair && (claim.verdict === 'unproven' || claim.kind === 'done') && report.closeout.partialStatus;
    return isExcused ? { kind: claim.kind, phrase: claim.phrase, ...disclosed(claim) } : claim;
  });
}

/** The one claim that a block names, or else one that only warns. */
export function findWorstClaim(
  message: ParsedMessage,
  transcript: Transcript,
  event: HookEvent,
  context: HookContext,
  kinds = ALL_KINDS,
) {
  const project = projectOf(event, context);
  return withLedger(transcript, project, (ledger: Ledger) => {
    const claim = mostSerious(judgeClaims(reportOn(message, latestTurn(ledger, project)), kinds));
    // The advice reads the ledger, which closes here.
    return claim && { ...claim, advice: claim.repair?.() ?? '' };
  });
}

/** `speaker` is what makes the claim, such as "The message". */
export function objectionTo(claim: JudgedClaim & { readonly advice: string }, speaker: string): Objection {
  const { phrase, fact, advice } = claim;
  return {
    reason: `${speaker} says ${quoteOf(phrase)}, but ${fact}.`,
    repair: [advice],
    triggers: [phrase],
    warnOnly: onlyWarns(claim),
  };
}

export function mostSerious<Each extends Ruling>(rulings: readonly (Each | undefined)[]): Each | undefined {
  const rank = (ruling: Each) => (onlyWarns(ruling) ? 2 : 0) + (ruling.verdict === 'contradicted' ? 0 : 1);
  return rulings.flatMap((ruling) => (ruling?.repair ? [ruling] : [])).sort((a, b) => rank(a) - rank(b))[0];
}

export function onlyWarns({ change }: Ruling): boolean {
  return change?.mapping?.level === 'warn';
}
