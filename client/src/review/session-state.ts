import type {
  Claim,
  LoggedBlock,
  Message,
  ReviewedRange,
  ReviewedTurn,
  Session,
  Step,
  StepDetail,
} from '../../../server/src/lsp/protocol.ts';
import type { PageControls } from '../pages/page.ts';

/** What has been read of a session, and what the reader has opened. */
export class SessionState {
  /** Undefined until the first answer. */
  summary: Omit<ReviewedRange, 'turns'> | undefined;
  /** Why the page is not up to date. */
  error: string | undefined;
  readonly turns = new Map<number, ReviewedTurn>();
  readonly openTurns = new Set<number>();
  /** The steps that are open, by `stepId`. One that is still being read has no detail. */
  readonly openSteps = new Map<string, StepDetail | undefined>();
  /** How many of a turn's steps the reader has asked for. */
  readonly stepsShown = new Map<number, number>();

  constructor(
    readonly session: Session,
    readonly origin?: BlockOrigin,
  ) {}

  /** A new last turn opens, and at first the latest with a claim too, unless the reader came for a block. */
  take({ turns, ...summary }: ReviewedRange): void {
    if (summary.total !== this.summary?.total && !this.origin) this.openTurns.add(summary.total);
    const claiming = turns.findLast(({ messages }) => messages.some(({ claims }) => claims.length > 0));
    if (claiming && !this.summary && !this.origin) this.openTurns.add(claiming.number);
    this.summary = summary;
    this.error = undefined;
    for (const number of this.turns.keys()) if (number > summary.total) this.turns.delete(number);
    for (const turn of turns) this.turns.set(turn.number, turn);
  }
}

/** The block that a page was opened for. */
export interface BlockOrigin {
  readonly turn: number;
  readonly block: LoggedBlock;
}

/** All that drawing a session needs. */
export interface Drawing extends PageControls {
  readonly state: SessionState;
  readonly actions: {
    readonly toggleTurn: (turn: ReviewedTurn) => unknown;
    readonly showTurnsUpTo: (number: number) => unknown;
    readonly toggleStep: (turn: ReviewedTurn, step: Step) => unknown;
    readonly goToStep: (turn: ReviewedTurn, step: Step) => unknown;
    readonly showSteps: (turn: ReviewedTurn, count: number) => unknown;
    readonly markWrong: (turn: ReviewedTurn, message: Message, claim: Claim) => unknown;
    readonly openFile: (path: string, line?: number) => unknown;
  };
}

export function turnId(number: number): string {
  return `turn-${number}`;
}

export function stepId(turn: ReviewedTurn, step: Step): string {
  return `step-${turn.number}-${step.id}`;
}
