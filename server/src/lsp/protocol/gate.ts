import type { Range } from 'vscode-languageserver';
import type { ChainReport, ControlOutcome, ExitCode, Verdict } from '../../gate/index.ts';
import type { File, InProject, Request, WithConsent } from './common.ts';

export type { ControlOutcome };

export interface GateRequests {
  /** Null for a spec that does not exist. */
  'truthgate/listChecks': Request<File, ListedCheck[] | null>;
  'truthgate/verify': Request<File & WithConsent & { readonly only?: readonly number[] }, GateReport, VerifyStep>;
  'truthgate/checkReceipts': Request<File, File & ChainReport>;
  /** Changes with the content of any file of the folder's repository, except those that git ignores and our own records. */
  'truthgate/fingerprint': Request<InProject, string>;
  'truthgate/createSpec': Request<InProject, File & { readonly created: boolean }>;
}

export interface ListedCheck {
  /** Stays the same when other checks are added or moved. */
  readonly id: string;
  /** The place in the spec's list, counting disabled checks too. Every `index` here, and `only`, means this. */
  readonly index: number;
  readonly name: string;
  readonly enabled: boolean;
  readonly range: Range;
}

export type VerifyStep = { readonly index: number; readonly name: string } & (
  | { readonly kind: 'started' | 'evaluated' }
  | { readonly kind: 'output'; readonly text: string }
  | { readonly kind: 'control'; readonly step: string }
  | { readonly kind: 'finished'; readonly result: ReportedCheck }
);

export interface ReportedCheck {
  readonly name: string;
  readonly line: number;
  readonly verdict: Verdict;
  readonly control: ControlOutcome;
  /** What the check and its control found. */
  readonly detail: string;
  readonly outputTail: string;
  readonly durationMs: number;
}

export interface GateReport {
  readonly exitCode: ExitCode;
  /** Some enabled checks were not asked for. */
  readonly partial: boolean;
  /** Some control did not run for lack of a sandbox, and would with consent. */
  readonly needsConsent: boolean;
  readonly summary: string;
  readonly notes: readonly string[];
  readonly results: readonly ReportedCheck[];
}
