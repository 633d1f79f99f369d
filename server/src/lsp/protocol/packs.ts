import type { Decision, LoggedBlock, ReviewedClaim, RuleName } from '../../hook/index.ts';
import type { Span } from '../../system/index.ts';
import type { File, FileLocation, InProject, Request } from './common.ts';

export interface PackRequests {
  'truthgate/tryHook': Request<PlaygroundInput, PlaygroundResult>;
  /** Why the pack cannot have its name, or null. */
  'truthgate/checkPackName': Request<NewPack, string | null>;
  'truthgate/createPack': Request<NewPack, File & { readonly created: boolean }>;
}

/** Under this URI scheme, the client shows a bundled pack without letting it be edited. */
export type BundledScheme = 'truthgate-bundled';

export type PlaygroundKind = 'message' | 'command' | 'powershell';

/** What came before the text: steps as `describedTurn` reads them, or the turn in which the hook logged a block. */
export type PlaygroundTurn = { readonly steps: string } | { readonly block: LoggedBlock };

export interface PlaygroundInput extends InProject {
  readonly kind: PlaygroundKind;
  readonly text: string;
  /** Without one, the hook has no transcript. */
  readonly turn?: PlaygroundTurn | undefined;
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
  /** The turn of the block is not in any transcript, so an `allow` does not say that the block is gone. */
  readonly isTurnLost: boolean;
  /** While the hook is paused. `verdict` is the one that it gives afterwards. */
  readonly pause?:
    { readonly endsAt: number; readonly endText: string; readonly verdict: Decision['verdict'] } | undefined;
  readonly objections: readonly PlaygroundObjection[];
  /** Those of a message that was held against its turn. */
  readonly claims?: readonly Pick<ReviewedClaim, 'text' | 'verdict' | 'reason'>[] | undefined;
  /** What the guard found when it looked at a command. */
  readonly looks: readonly string[];
  readonly reply: string;
  readonly notices: readonly string[];
  /** A change to one of these paths outside the project can change the result. */
  readonly sources: readonly string[];
}

export interface PlaygroundObjection {
  readonly rule: RuleName;
  readonly triggers: readonly { readonly text: string; readonly span?: Span; readonly entry?: EntryLink }[];
}

export interface EntryLink extends FileLocation {
  readonly label: string;
  readonly bundled: boolean;
  readonly why?: string;
}

export type PackKind = 'destructive' | 'allow' | 'locale' | 'evidence' | 'runners';

export interface NewPack {
  readonly kind: PackKind;
  readonly name: string;
  /** Of a `locale` pack: a code such as `it`. By default English. */
  readonly language?: string | undefined;
  /** Without a folder the pack is the user's own, for every project. */
  readonly folder?: string;
}
