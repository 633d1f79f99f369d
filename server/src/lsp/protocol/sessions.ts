import type { AddedSample } from '../../calibration/index.ts';
import type { LoggedBlock } from '../../hook/index.ts';
import type {
  Claim,
  Conclusion,
  Message,
  ReviewedRange,
  SessionSummary,
  Step,
  StepDetail,
} from '../../review/index.ts';
import type { File, InProject, Request } from './common.ts';

export type { Claim, Conclusion, Message, ReviewedRange, Step, StepDetail };

export interface SessionRequests {
  'truthgate/listSessions': Request<{ readonly folders: readonly string[] }, SessionList>;
  /** The latest 50 of the turns with these numbers. */
  'truthgate/reviewSession': Request<Session & { readonly from?: number; readonly to?: number }, ReviewedRange>;
  'truthgate/showStep': Request<InTurn & { readonly step: string }, StepDetail>;
  /** The number of its turn, or null when the transcript is gone. */
  'truthgate/findBlock': Request<{ readonly block: LoggedBlock }, number | null>;
  'truthgate/sampleClaim': Request<
    ClaimPlace & { readonly samplesPath: string; readonly expect: 'block' | 'allow' },
    File & AddedSample
  >;
}

/** A transcript, and the project whose packs judge it. */
export type Session = File & InProject;

export interface SessionList {
  /** Newest first. */
  readonly sessions: readonly ListedSession[];
  /** Older ones are left out. */
  readonly hasMore: boolean;
  /** Why an agent's sessions are missing from the list. */
  readonly problems: readonly string[];
}

export type ListedSession = Session & SessionSummary;

export type ReviewedTurn = ReviewedRange['turns'][number];

interface InTurn extends Session {
  /** Its number. */
  readonly turn: number;
}

export interface ClaimPlace extends InTurn {
  /** The line of its message, and its index among the claims of that message. */
  readonly line: number;
  readonly claim: number;
}
