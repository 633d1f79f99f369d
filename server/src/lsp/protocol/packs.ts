import type { Decision, RuleName } from '../../hook/index.ts';
import type { Span } from '../../system/index.ts';
import type { File, FileLocation, InProject, Request } from './common.ts';

export interface PackRequests {
  'truthgate/tryHook': Request<PlaygroundInput, PlaygroundResult>;
  'truthgate/createPack': Request<NewPack, File & { readonly created: boolean }>;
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

export type PackKind = 'destructive' | 'allow' | 'locale' | 'evidence' | 'runners';

export interface NewPack {
  readonly kind: PackKind;
  readonly name: string;
  /** Without a folder the pack is the user's own, for every project. */
  readonly folder?: string;
}
