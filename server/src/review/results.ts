import type { ReviewedClaim, ReviewedStep, TurnReview } from '../hook/index.ts';
import type { PastTurn } from '../hosts/index.ts';

export interface Turn extends Pick<PastTurn, 'prompt' | 'line' | 'time' | 'ending'> {
  /** Counted from 1. */
  readonly number: number;
  /** Oldest first. */
  readonly messages: readonly Message[];
  /** How many closing messages came before these, and were past the limit. */
  readonly unjudgedMessages: number;
  /** It has more calls than the limit, and only its end was read. */
  readonly truncated: boolean;
  /** One list for all the messages: the earlier steps that a claim cites, and then the turn's own, oldest first. */
  readonly steps: readonly Step[];
  readonly files: TurnReview['files'];
  readonly weakened: readonly (TurnReview['weakened'][number] & { readonly howText: string })[];
}

export interface Message {
  readonly text: string;
  readonly line: number;
  readonly time: string;
  readonly sentBack: boolean;
  readonly claims: readonly Claim[];
}

export interface Claim extends ReviewedClaim {
  /** Its kind, in words. */
  readonly subject: string;
  /** A later message of the turn answers a hook that sent this one back, or makes a claim of the same kind. */
  readonly superseded: boolean;
}

export type ClaimVerdict = Claim['verdict'];

export type Step = {
  /** Stays the same while the turn grows. */
  readonly id: string;
} & (
  Omit<Extract<ReviewedStep, { kind: 'edit' }>, 'replacements'> | Omit<Extract<ReviewedStep, { kind: 'run' }>, 'output'>
);

/** What a run printed, or what an edit replaced. */
export type StepDetail = { readonly output: string } | Pick<Extract<ReviewedStep, { kind: 'edit' }>, 'replacements'>;

/** A turn in a few words. They are all our own, so any format can show them as they are. */
export interface Conclusion {
  /** Only `supported` says that all is well. */
  readonly outcome: 'blocked' | 'unfinished' | 'no-claim' | 'doubtful' | 'supported';
  readonly summary: string;
}

/** Some turns of a session. */
export interface ReviewedRange {
  /** The start of the session's first prompt. */
  readonly title: string;
  /** How many turns the session has. */
  readonly total: number;
  /** Oldest first. */
  readonly turns: readonly (Turn & Conclusion)[];
  /** What is wrong with the config or the packs. */
  readonly problems: readonly string[];
}
