// What the VS Code client and the server say to each other beyond the standard protocol. It holds only types.
import type { Range } from 'vscode-languageserver';
import type {
  Audit,
  AuditFinding,
  Calibration,
  CheckCalibration,
  Confusion,
  Estimate,
  HookCalibration,
  Rate,
  SampleResult,
  WorkProgress,
} from '../calibration/index.ts';
import type { ChainReport, ControlOutcome, ExitCode, Verdict } from '../gate/index.ts';
import type { Decision, Level, LoggedBlock, RuleName } from '../hook/index.ts';
import type { AgentName, Scope } from '../hosts/index.ts';
import type { AgentFinding, ExemptionPlan, InstallOptions, SelfTest } from '../install/index.ts';
import type { Outcome } from '../prove/index.ts';
import type { Claim, Conclusion, Message, ReviewedRange, SessionSummary, Step, StepDetail } from '../review/index.ts';
import type { Span } from '../system/index.ts';

export type {
  Audit,
  AuditFinding,
  Calibration,
  CheckCalibration,
  Confusion,
  Estimate,
  HookCalibration,
  WorkProgress,
  Rate,
  SampleResult,
};
export type { Claim, Conclusion, Message, ReviewedRange, Step, StepDetail };
export type { AgentFinding, AgentName, ControlOutcome, InstallOptions, Level, LoggedBlock, RuleName, Scope };

/** Paths are absolute. A request's progress goes to its `progressToken` parameter, by `$/progress`. */
interface Requests {
  /** Null for a spec that does not exist. */
  'truthgate/listChecks': Request<File, ListedCheck[] | null>;
  'truthgate/verify': Request<File & WithConsent & { readonly only?: readonly number[] }, GateReport, VerifyStep>;
  'truthgate/checkReceipts': Request<File, File & ChainReport>;
  'truthgate/prove': Request<File & InProject & WithConsent & ProveSettings, ProofReport, ProveStep>;
  /** Changes with the content of any file of the folder's repository, except those that git ignores and our own records. */
  'truthgate/fingerprint': Request<InProject, string>;
  'truthgate/createSpec': Request<InProject, File & { readonly created: boolean }>;
  'truthgate/calibrate': Request<File & InProject & WithConsent, Calibration, WorkProgress>;
  'truthgate/audit': Request<InProject, Audit, WorkProgress>;
  'truthgate/hookState': Request<InProject, HookState>;
  'truthgate/previewHookChange': Request<HookChange, HookChangePreview>;
  'truthgate/applyHookChange': Request<HookChange & { readonly fingerprint: string }, { readonly selfTest?: SelfTest }>;
  /** Without a duration it ends the pause. */
  'truthgate/pauseHook': Request<InProject & { readonly duration?: string }, { readonly message: string }>;
  'truthgate/doctor': Request<InProject, readonly AgentFinding[]>;
  'truthgate/tryHook': Request<PlaygroundInput, PlaygroundResult>;
  'truthgate/listBlocks': Request<{ readonly folders: readonly string[] }, BlockList>;
  'truthgate/sampleBlock': Request<
    File & { readonly block: LoggedBlock; readonly expect: 'block' | 'allow' },
    FileLocation
  >;
  'truthgate/previewAllow': Request<{ readonly block: LoggedBlock }, AllowPreview>;
  /** It writes only what was `shown`. */
  'truthgate/allowBlock': Request<{ readonly block: LoggedBlock; readonly shown: AllowPreview }, FileLocation>;
  'truthgate/approveBlock': Request<{ readonly code: string }, { readonly message: string }>;
  'truthgate/listSessions': Request<{ readonly folders: readonly string[] }, SessionList>;
  /** The latest 50 of the turns with these numbers. */
  'truthgate/reviewSession': Request<Session & { readonly from?: number; readonly to?: number }, ReviewedRange>;
  'truthgate/showStep': Request<InTurn & { readonly step: string }, StepDetail>;
  /** The number of its turn, or null when the transcript is gone. */
  'truthgate/findBlock': Request<{ readonly block: LoggedBlock }, number | null>;
  'truthgate/sampleClaim': Request<
    ClaimPlace & { readonly samplesPath: string; readonly expect: 'block' | 'allow' },
    FileLocation
  >;
  'truthgate/createPack': Request<NewPack, File & { readonly created: boolean }>;
}

interface Request<Params, Result, Step = never> {
  readonly params: Params;
  readonly result: Result;
  readonly progress: Step;
}

export type Method = keyof Requests;
export type ParamsOf<M extends Method> = Requests[M]['params'];
export type ResultOf<M extends Method> = Requests[M]['result'];
export type ProgressOf<M extends Method> = Requests[M]['progress'];

interface File {
  readonly path: string;
}

interface FileLocation extends File {
  /** Counted from 1. */
  readonly line: number;
}

interface InProject {
  readonly folder: string;
}

interface WithConsent {
  /** Where there is no sandbox, controls and experiments may run in a plain copy. */
  readonly unconfined?: boolean;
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

/** As the flags `--base` and `--budget` take them. */
export interface ProveSettings {
  readonly base?: string;
  readonly budget?: string;
}

/** `began` comes first. The findings of a step take the place of the earlier ones for the same lines. */
export type ProveStep =
  | { readonly kind: 'began'; readonly top: string; readonly fingerprint: string }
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

export interface AgentState {
  readonly name: AgentName;
  readonly label: string;
  /** It is the one that an install is for when none is named. */
  readonly isDefault: boolean;
  /** This user or this project seems to use it. */
  readonly found: boolean;
  /** The file that an install writes, for each scope that the agent has. */
  readonly settings: Readonly<Partial<Record<Scope, string>>>;
  readonly installs: readonly { readonly scope: Scope; readonly folder: string; readonly outdated: boolean }[];
  readonly plugin: boolean;
  /** A setting, such as `disableAllHooks`, or a lack of trust keeps it from running the hook. */
  readonly disabled: boolean;
}

export interface HookState {
  readonly agents: readonly AgentState[];
  readonly pause?: { readonly endsAt: number; readonly endText: string };
  readonly rules: readonly { readonly name: RuleName; readonly summary: string }[];
  /** The folders whose files all this is read from. */
  readonly sources: readonly string[];
}

export type HookChange = InProject &
  ({ readonly install: InstallOptions } | { readonly uninstall: Scope; readonly agents?: readonly AgentName[] });

export interface HookChangePreview {
  readonly files: readonly FilePreview[];
  readonly notes: readonly string[];
  /** After an install: the level of each rule, and which of the optional packs are on. */
  readonly config?: {
    readonly rules: Readonly<Record<RuleName, Level>>;
    readonly allowDisposable: boolean;
    readonly guardReleases: boolean;
  };
  /** The no-vibes hooks that an install could replace. */
  readonly replaceable: readonly string[];
  /** Applying the change needs this, so that nothing is written but what the user saw. */
  readonly fingerprint: string;
}

export interface FilePreview extends File {
  readonly action: 'create' | 'change' | 'remove';
  /** Hunks of a unified diff, line by line. There are none for our own programs. */
  readonly hunks: readonly (readonly string[])[];
}

export type PlaygroundKind = 'message' | 'command' | 'powershell';

export interface PlaygroundInput extends InProject {
  readonly kind: PlaygroundKind;
  readonly text: string;
  /** Rules that are off are tried too. */
  readonly everyRule: boolean;
  /** Where a command starts, if not in the project's folder. */
  readonly cwd?: string | undefined;
  /** Whether the guard may ask git and read the disk, which needs a trusted workspace. */
  readonly readsDisk?: boolean;
}

export interface PlaygroundResult {
  readonly verdict: Decision['verdict'];
  /** False when no rule is on for the text, or one broke down: then `allow` says nothing about it. */
  readonly judged: boolean;
  readonly objections: readonly PlaygroundObjection[];
  /** What the guard found when it looked at a command. */
  readonly looks: readonly string[];
  readonly reply: string;
  readonly notices: readonly string[];
}

export interface PlaygroundObjection {
  readonly rule: RuleName;
  readonly triggers: readonly { readonly text: string; readonly span?: Span; readonly entry?: EntryLink }[];
}

export interface EntryLink extends FileLocation {
  readonly label: string;
  readonly why?: string;
}

export interface BlockList {
  readonly logPath: string;
  /** Newest first. */
  readonly blocks: readonly ListedBlock[];
}

export type AllowPreview = Omit<ExemptionPlan, 'after'>;

export interface ListedBlock extends LoggedBlock {
  readonly agentLabel?: string | undefined;
  /** Its approval code still waits for a person. */
  readonly isApprovable: boolean;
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

export type PackKind = 'destructive' | 'allow' | 'locale' | 'evidence' | 'runners';

export interface NewPack {
  readonly kind: PackKind;
  readonly name: string;
  /** Without a folder the pack is the user's own, for every project. */
  readonly folder?: string;
}
