import { type LoadedContext, withFaults } from './context.ts';
import { decide } from './decide.ts';
import { type Decision, strictest, withNotices } from './decision.ts';
import { CLOSING_EVENTS, type HookEvent } from './event.ts';
import { noticesOfLeftOut } from './left-out.ts';
import { pausedUntil } from './pause.ts';
import { type ReviewedClaim, reviewTurn } from './review.ts';
import { wasJudged } from './rules-off.ts';

export interface TriedEvent {
  /** As it is without a pause. */
  readonly decision: Decision;
  /** False when no rule is on for the event, or one broke down: then `allow` says nothing about it. */
  readonly judged: boolean;
  readonly pausedUntil: Date | undefined;
  /** Those of a closing message that was held against a transcript. */
  readonly claims: readonly ReviewedClaim[] | undefined;
}

/** What an agent would meet, from the strictest of the copies of the hook that run. It writes nothing. */
export function tryEvent(event: HookEvent, copies: readonly LoadedContext[]): TriedEvent {
  const decisions = copies.map((context) => ({ ...withFaults(decide(event, context), context), context }));
  const { context, ...decision } = strictest(decisions);
  const { evidence, rules } = context.config;
  const readsLedger = CLOSING_EVENTS.includes(event.name) && evidence !== 'message' && rules['no-vibes'] !== 'off';
  const transcript = readsLedger && !decision.ruleFailed ? context.openTranscript(event) : undefined;
  return {
    decision: withNotices(decision, decision.objections.length > 0 ? noticesOfLeftOut(event, copies) : []),
    judged: wasJudged(event, copies, decisions),
    pausedUntil: pausedUntil(context.env, context.projectFolder),
    claims: transcript && reviewTurn(event, transcript, context).claims,
  };
}
