import type { Dialect } from '../../../shell/index.ts';

/** What a look needs to know of one thing that happened earlier in the session. */
export type PastStep = PastCommand | PastWrite | HandedOver | Pause;

interface Timed {
  /** In milliseconds since the epoch, or NaN when the transcript does not say. */
  readonly time: number;
}

export interface PastCommand extends Timed {
  readonly kind: 'command';
  readonly command: string;
  readonly dialect: Dialect;
  readonly cwd: string;
  /** The user typed it, so what it made is theirs. */
  readonly byUser: boolean;
  /** Undefined when it was refused. */
  readonly result: () => PastResult | undefined;
}

export interface PastResult {
  /** Undefined when it has not ended, or its status was not recorded. */
  readonly exitCode: number | undefined;
  readonly output: string;

  /** NaN when the transcript does not say. */
  readonly endTime: number;
}

export interface PastWrite extends Timed {
  readonly kind: 'write';
  readonly path: string;
  /** Undefined when the transcript does not say. */
  readonly isNew: boolean | undefined;
  readonly endTime: number;
}

/** The host made a worktree and its branch for a subagent. */
export interface HandedOver extends Timed {
  readonly kind: 'worktree';
  readonly path: string;
  readonly branch: string | undefined;
}

/** A `prompt` starts a turn. In `unseen` work the agent may have written files, and in `other` it wrote none. */
export interface Pause extends Timed {
  readonly kind: 'prompt' | 'unseen' | 'other';
}
