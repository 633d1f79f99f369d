// What a person needs to judge one turn: each claim with its verdict, beside the edits and runs that decide it.
import type { CommandKind, TextReplacement } from '../tools/index.ts';
import { readCloseout } from './claims/closeout.ts';
import type { HookEvent } from './event.ts';
import { nameOf, workOf } from './ledger/changes.ts';
import { isCleared } from './ledger/discrepancies/unchecked.ts';
import { judgeCloseout, projectOf } from './ledger/judge.ts';
import { turnsOf, withLedger } from './ledger/ledger.ts';
import type { Outcome } from './ledger/step.ts';
import type { HookContext } from './rule.ts';
import type { Transcript } from './transcript/transcript.ts';

export interface TurnReview {
  readonly claims: readonly ReviewedClaim[];
  /** The turn's edits and runs, oldest first, after any earlier ones that a claim cites. */
  readonly steps: readonly ReviewedStep[];
  /** The files of code that changed. */
  readonly files: readonly { readonly name: string; readonly checked: boolean }[];
  readonly weakened: readonly {
    readonly file: string;
    readonly how: string;
    readonly test?: string;
    readonly step: number;
  }[];
}

export interface ReviewedClaim {
  readonly kind: string;
  readonly text: string;
  /** Offsets in the message. */
  readonly start: number;
  readonly end: number;
  readonly verdict: 'supported' | 'contradicted' | 'unproven' | 'disclosed';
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
  const closeout = readCloseout(event.message, context.packs);
  const objection = judgeCloseout(closeout, transcript, event, { ...context, notify: () => undefined });
  return withLedger(transcript, project, (ledger) => {
    const [turn = []] = turnsOf(ledger);
    const work = workOf(turn, project);
    const steps = turn.toReversed().flatMap((step): ReviewedStep[] => {
      if (step.kind === 'edit') return [{ ...step, earlier: false, file: nameOf(step.path, project) }];
      if (step.kind !== 'run' || step.written === '' || step.purpose().kind === 'read-only') return [];
      const { time, written: command, output } = step;
      const { state, cause } = step.outcome();
      return [{ kind: 'run', time, earlier: false, command, purpose: step.purpose().kind, state, cause, output }];
    });
    const last = steps.findLastIndex(({ kind }) => kind === 'run');
    const claims = (closeout.workingClaim ? [closeout.workingClaim] : []).map(
      ({ clause, start, end }): ReviewedClaim => ({
        kind: 'done',
        text: clause,
        start,
        end,
        verdict: objection ? 'unproven' : 'supported',
        blocks: objection !== undefined && !objection.warnOnly,
        reason: objection?.reason ?? 'Nothing in the transcript stands against it.',
        evidence: last < 0 ? [] : [last],
      }),
    );
    const files = work.changes.map((change) => ({ name: change.name, checked: isCleared(change, work, project) }));
    return { claims, steps, files, weakened: [] };
  });
}
