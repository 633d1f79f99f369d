import type { Audit, AuditFinding, WorkProgress } from '../../calibration/index.ts';
import type { Level, RuleName } from '../../hook/index.ts';
import type { AgentName, Scope } from '../../hosts/index.ts';
import type { AgentFinding, InstallOptions, SelfTest, Verdict } from '../../install/index.ts';
import type { File, InProject, Request } from './common.ts';

export type { AgentName, Audit, AuditFinding, InstallOptions, Level, RuleName, Scope };

export interface InstallRequests {
  /** Without `paths` it takes the project's own transcripts. */
  'truthgate/audit': Request<InProject & { readonly paths?: readonly string[] }, Audit, WorkProgress>;
  'truthgate/hookSetup': Request<InProject, HookSetup>;
  'truthgate/previewHookChange': Request<HookChange, HookChangePreview>;
  'truthgate/applyHookChange': Request<HookChange & { readonly fingerprint: string }, { readonly selfTest?: SelfTest }>;
  /** Without a duration it ends the pause. */
  'truthgate/pauseHook': Request<InProject & { readonly duration?: string }, { readonly message: string }>;
  /** Without `mayRun` it only reads files, as it must in a workspace that is not trusted. */
  'truthgate/doctor': Request<InProject & { readonly mayRun: boolean }, HookDiagnosis>;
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
  /** The scopes whose settings name the hook, whether or not the agent can read them. */
  readonly installs: readonly { readonly scope: Scope; readonly folder: string }[];
  readonly plugin: boolean;
}

export interface HookFinding extends AgentFinding {
  readonly isFixedByInstall: boolean;
}

/** Whether the hook works. The doctor's page and the status item both show this. */
export interface HookDiagnosis {
  readonly findings: readonly HookFinding[];
  readonly verdict: Verdict;
  readonly pause?: { readonly endsAt: number; readonly endText: string };
  readonly setup: HookSetup;
}

/** Where the hook is, and where it could be. It says nothing of whether it works. */
export interface HookSetup {
  readonly agents: readonly AgentState[];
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
