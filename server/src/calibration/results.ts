import type { Environment } from '../system/index.ts';

/** A fraction between 0 and 1. Both fields are null when nothing was measured. */
export interface Estimate {
  readonly value: number | null;
  /** The 95% confidence interval. */
  readonly interval: { readonly low: number; readonly high: number } | null;
}

export interface Rate extends Estimate {
  readonly count: number;
  readonly total: number;
}

/** Positive is "verified" for a check and "blocked" for the hook. */
export interface Confusion {
  readonly truePositives: number;
  readonly falsePositives: number;
  readonly falseNegatives: number;
  readonly trueNegatives: number;
}

export interface SampleResult {
  readonly name: string;
  /** Where the sample starts in its file, counted from 1. */
  readonly line: number;
  /** `pass` or `fail` for a check; `block` or `allow` for the hook. */
  readonly expected: string;
  readonly got: string;
  readonly detail: string;
}

export type Calibration = CheckCalibration | HookCalibration;

export interface Measurement {
  /** The samples file. */
  readonly path: string;
  /** The number of samples behind the figures. */
  readonly graded: number;
  readonly lowSample: boolean;
  readonly confusion: Confusion;
  readonly accuracy: Rate;
  readonly falsePositiveRate: Rate;
  readonly wrong: readonly SampleResult[];
  /** Why the verdicts are not to be trusted; empty when they are. */
  readonly distrust: readonly string[];
  /** What to know when reading the figures, each as a sentence. */
  readonly warnings: readonly string[];
}

export interface CheckCalibration extends Measurement {
  readonly kind: 'checks';
  readonly root: string;
  readonly brier: number;
  readonly ece: number;
  readonly bins: readonly ConfidenceBin[];
  readonly falseNegativeRate: Rate;
  readonly constantRate: Rate;
  readonly constant: readonly SampleResult[];
  /** Left out of every figure. */
  readonly unverified: readonly SampleResult[];
}

export interface ConfidenceBin {
  readonly index: number;
  readonly low: number;
  readonly high: number;
  readonly count: number;
  readonly meanConfidence: number;
  readonly observedPassRate: number;
  readonly gap: number;
}

export interface HookCalibration extends Measurement, BlockScores {
  readonly kind: 'hook';
  /** The score to beat: what a hook that blocks every sample gets. */
  readonly blockingEverything: BlockScores;
  /** Samples whose outcome is still null; left out of every figure. */
  readonly unlabelled: number;
}

export interface BlockScores {
  readonly precision: Rate;
  readonly recall: Rate;
  readonly f1: Estimate;
}

export interface Audit {
  /** Those that were read whole. */
  readonly transcripts: number;
  /** Those that were read only in part, or not at all. `problems` says why. */
  readonly unread: number;
  /** Of the closing messages, those that would have been blocked. */
  readonly closeouts: Rate;
  /** Of the shell commands, file writes and task events, those that would have been stopped. */
  readonly toolCalls: Rate;
  /** Events that no rule judged. They are left out of both rates. */
  readonly unjudged: { readonly closeouts: number; readonly toolCalls: number };
  /** Rules that are on by default and would have judged some event, but are off. */
  readonly rulesOff: readonly string[];
  readonly findings: readonly AuditFinding[];
  /** Files that could not be read and faults of the hook, each as a sentence. */
  readonly problems: readonly string[];
  /** How the replay differs from a session. */
  readonly notes: readonly string[];
}

export interface AuditFinding {
  readonly transcript: string;
  /** Counted from 1. */
  readonly line: number;
  readonly timestamp: string | null;
  readonly kind: 'closeout' | 'tool-call';
  /** The message, command or path, shortened and with secrets masked. */
  readonly text: string;
  readonly outcome: 'block' | 'warn';
  readonly rules: readonly string[];
  readonly reason: string;
}

export interface WorkProgress {
  readonly done: number;
  readonly total: number;
  /** The sample or transcript that is being worked on. */
  readonly current: string;
}

export interface WorkOptions {
  readonly env: Environment;
  /** The project whose hook config and packs apply. */
  readonly projectFolder: string;
  /** The user's consent to run controls in a plain copy where there is no sandbox. */
  readonly unconfined?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: WorkProgress) => void) | undefined;
}
