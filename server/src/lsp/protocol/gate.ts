import type { Range } from 'vscode-languageserver';
import type { ChainReport, ControlOutcome, CreatedSpec, FileStamps, FileState, Verdict } from '../../gate/index.ts';
import type { File, InProject, Request, WithConsent } from './common.ts';

export type { ControlOutcome, CreatedSpec, FileStamps, FileState };

export interface GateRequests {
  /** Null for a spec that does not exist. */
  'truthgate/listChecks': Request<File, ListedSpec | null>;
  'truthgate/verify': Request<File & WithConsent & { readonly only?: readonly number[] }, GateReport, VerifyStep>;
  'truthgate/checkReceipts': Request<File, File & ChainReport>;
  /** The files that a result in `root` rests on. The `named` paths are stamped even where git ignores them. */
  'truthgate/fileState': Request<
    InProject & { readonly root: string; readonly named: readonly string[] },
    FileState & { readonly named: FileStamps }
  >;
  'truthgate/createSpec': Request<
    InProject,
    (File & { readonly created: false }) | (CreatedSpec & { readonly created: true })
  >;
}

export interface ListedSpec {
  /** Where its paths and commands start. */
  readonly root: string;
  readonly checks: readonly ListedCheck[];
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
  | { readonly kind: 'started' }
  /** `named` is the path of a file check, as the check found it. */
  | { readonly kind: 'evaluated'; readonly named: FileStamps }
  | { readonly kind: 'output'; readonly text: string }
  | { readonly kind: 'control'; readonly step: string }
  | { readonly kind: 'finished'; readonly result: ReportedCheck }
);

export interface ReportedCheck {
  readonly verdict: Verdict;
  readonly control: ControlOutcome;
  /** What the check and its control found. */
  readonly detail: string;
  readonly outputTail: string;
  readonly durationMs: number;
}

/** The results themselves come as steps. */
export interface GateReport {
  /** Some control did not run for lack of a sandbox, and would with consent. */
  readonly needsConsent: boolean;
  readonly notes: readonly string[];
}
