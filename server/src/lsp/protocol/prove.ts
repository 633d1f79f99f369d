import type { WorkProgress } from '../../calibration/index.ts';
import type { ExitCode, FileState } from '../../gate/index.ts';
import type { Outcome } from '../../prove/index.ts';
import type { File, FileLocation, InProject, Request, WithConsent } from './common.ts';

export interface ProveRequests {
  'truthgate/prove': Request<File & InProject & WithConsent & ProveSettings, ProofReport, ProveStep>;
}

/** As the flags `--base` and `--budget` take them. */
export interface ProveSettings {
  readonly base?: string;
  readonly budget?: string;
}

/** `began` comes first. The findings of a step take the place of the earlier ones for the same lines. */
export type ProveStep =
  | ({ readonly kind: 'began' } & FileState)
  | ({ readonly kind: 'step' } & WorkProgress)
  | ({ readonly kind: 'found' } & ProofFindings);

export interface ProofFindings {
  readonly findings: readonly ProofFinding[];
  /** The text that their lines refer to, by path. Each file's is sent once in a run. */
  readonly texts: Readonly<Record<string, string>>;
}

export interface ProofFinding extends FileLocation {
  readonly endLine: number;
  /** Its own file was deleted, so it stands on the first line of the spec. */
  readonly fileIsGone: boolean;
  readonly kind: Outcome | 'pending' | 'weakened' | 'expectation' | 'waiver';
  readonly message: string;
  readonly mutant?: { readonly caption: string; readonly diff: string };
  /** `start` and a reason make a waiver, on a line above the finding or else in the spec. */
  readonly waiver?: { readonly subject: string; readonly start: string; readonly inSpec: boolean };
}

/** Its findings take the place of all those of the steps. */
export interface ProofReport extends ProofFindings {
  readonly exitCode: ExitCode;
  /** A headline, a colon and the counts. */
  readonly summary: string;
  /** How it was found, and its commit. */
  readonly base: string;
  readonly failedChecks: readonly FailedCheck[];
  readonly notes: readonly string[];
  /** Experiments did not run for lack of a sandbox, and would with consent. */
  readonly needsConsent: boolean;
}

export interface FailedCheck {
  readonly summary: string;
  readonly detail: string;
  readonly outputTail: string;
}
