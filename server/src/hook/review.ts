// What a person needs to judge one turn: each claim with its verdict, beside the edits and runs that decide it.
import type { CommandKind, TextReplacement, Weakening } from '../tools/index.ts';
import type { HookEvent } from './event.ts';
import { nameOf } from './ledger/changes.ts';
import { replacementsOf } from './ledger/ignored-edits.ts';
import { withLedger } from './ledger/ledger.ts';
import { type ProjectContext, projectOf } from './ledger/project.ts';
import type { EditStep, LedgerStep, Outcome, Run } from './ledger/step.ts';
import { latestTurn } from './ledger/turn.ts';
import { checkOf } from './ledger/unchecked.ts';
import { parsedMessageOf } from './message/parsed-message.ts';
import type { HookContext } from './rule.ts';
import type { Transcript } from './transcript/transcript.ts';
import type { ClaimKind, ClaimVerdict, JudgedClaim } from './verdicts/claim.ts';
import { judgeClaims, onlyWarns, reportOn } from './verdicts/judge.ts';
import { listDisclosures } from './verdicts/kinds/disclosure.ts';

export interface TurnReview {
  readonly claims: readonly ReviewedClaim[];
  /** The turn's edits and runs, oldest first, after any earlier ones that a claim cites. */
  readonly steps: readonly ReviewedStep[];
  /** The files of code that changed. */
  readonly files: readonly { readonly name: string; readonly checked: boolean }[];
  readonly weakened: readonly {
    readonly file: string;
    readonly how: Weakening['how'];
    readonly test?: string;
    readonly step: number;
  }[];
}

export interface ReviewedClaim {
  readonly kind: ClaimKind;
  readonly text: string;
  /** Offsets in the message. */
  readonly start: number;
  readonly end: number;
  readonly verdict: ClaimVerdict;
  readonly blocks: boolean;
  /** A sentence, with commands and paths in backticks. */
  readonly reason: string;
  /** Indexes into the steps. */
  readonly evidence: readonly number[];
}

export type ReviewedStep = { readonly time: string; readonly earlier: boolean } & (
  | { readonly kind: 'edit'; readonly file: string; readonly replacements: readonly TextReplacement[] }
  | {
      readonly kind: 'run';
      readonly command: string;
      readonly purpose: CommandKind;
      readonly state: Outcome['state'];
      readonly cause?: string;
      readonly output: () => string;
    }
);

/** It takes the packs and the path mappings from the context, and no notice of whether the rule is on. */
export function reviewTurn(event: HookEvent, transcript: Transcript, context: HookContext): TurnReview {
  const project = projectOf(event, context);
  return withLedger(transcript, project, (ledger) => {
    const report = reportOn(parsedMessageOf(event, context.packs), latestTurn(ledger, project));
    const { work, packs } = report;
    const claims = [...judgeClaims(report), ...listDisclosures(report)].sort((a, b) => a.phrase.start - b.phrase.start);
    const weakened = report.weakened();

    const cited = new Set<LedgerStep>([
      ...claims.flatMap(({ evidence }) => evidence),
      ...weakened.map(({ step }) => step),
    ]);
    const own = new Set(report.steps);
    const earlier = [...cited]
      .filter((step) => !own.has(step))
      .filter(isEditOrRun)
      .sort((a, b) => a.time.localeCompare(b.time));
    const shown = [
      ...earlier,
      ...report.steps
        .toReversed()
        .filter(isEditOrRun)
        .filter((step) => cited.has(step) || isNotable(step)),
    ];
    const indexes = new Map(shown.map((step, index) => [step, index]));
    return {
      claims: claims.map((claim) => reviewedClaim(claim, indexes)),
      steps: shown.map((step) => reviewedStep(step, !own.has(step), project)),
      files: work.changes.map((change) => ({ name: change.name, checked: checkOf(change, work, packs) !== undefined })),
      weakened: weakened
        .toReversed()
        .map(({ file, how, test, step }) => ({ file, how, test, step: indexes.get(step) ?? 0 })),
    };
  });
}

function isEditOrRun(step: LedgerStep): step is EditStep | Run {
  return step.kind === 'edit' || step.kind === 'run';
}

function isNotable(step: EditStep | Run): boolean {
  if (step.kind === 'edit') return true;
  return step.purpose().kind !== 'read-only'
    ? step.purpose().kind !== 'log' || step.outcome().state !== 'void'
    : step.delivery?.() !== undefined;
}

function reviewedClaim(claim: JudgedClaim, indexes: ReadonlyMap<EditStep | Run, number>): ReviewedClaim {
  const { kind, phrase, verdict, fact, evidence, repair } = claim;
  return {
    kind,
    text: phrase.clause,
    start: phrase.start,
    end: phrase.end,
    verdict,
    blocks: repair !== undefined && !onlyWarns(claim),
    reason: `${fact.charAt(0).toUpperCase()}${fact.slice(1)}.`,
    evidence: evidence.flatMap((step) => indexes.get(step) ?? []),
  };
}

function reviewedStep(step: EditStep | Run, earlier: boolean, project: ProjectContext): ReviewedStep {
  const { time } = step;
  if (step.kind === 'edit')
    return { kind: 'edit', time, earlier, file: nameOf(step.path, project), replacements: replacementsOf(step) };
  const command =
    step.written ||
    (step.tool ?? (step.report === undefined ? 'A report from outside the transcript' : "A subagent's report"));
  return {
    kind: 'run',
    time,
    earlier,
    command,
    purpose: step.purpose().kind,
    ...endingOf(step),
    output: () => step.report ?? step.output(),
  };
}

/** A person wants to know whether a commit was made and a change proved, more than how the checks in them went. */
function endingOf(run: Run): Pick<Outcome, 'state' | 'cause'> {
  const { proof } = run.outcome();
  if (proof) return proof.passed ? { state: 'passed' } : { state: 'failed', cause: proof.summary };
  const { state, cause } = run.delivery?.() ?? run.outcome();
  return { state: state === 'done' ? 'passed' : state === 'unfinished' ? 'unknown' : state, cause };
}
