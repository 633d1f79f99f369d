import type { Audit, AuditFinding, WorkProgress } from '../../calibration/index.ts';
import type { Level, RuleName } from '../../hook/index.ts';
import type { AgentName, Scope } from '../../hosts/index.ts';
import type { AgentFinding, InstallOptions, SelfTest } from '../../install/index.ts';
import type { File, InProject, Request } from './common.ts';

export type { AgentFinding, AgentName, Audit, AuditFinding, InstallOptions, Level, RuleName, Scope };

export interface InstallRequests {
  'truthgate/audit': Request<InProject, Audit, WorkProgress>;
  'truthgate/hookState': Request<InProject, HookState>;
  'truthgate/previewHookChange': Request<HookChange, HookChangePreview>;
  'truthgate/applyHookChange': Request<HookChange & { readonly fingerprint: string }, { readonly selfTest?: SelfTest }>;
  /** Without a duration it ends the pause. */
  'truthgate/pauseHook': Request<InProject & { readonly duration?: string }, { readonly message: string }>;
  'truthgate/doctor': Request<InProject, readonly AgentFinding[]>;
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
