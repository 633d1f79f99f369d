import type { Environment } from '../folders.ts';

/** What a confined program is to see. All paths are absolute, with links resolved. */
export interface SandboxView {
  readonly project: string;
  /**
   * Where the sandbox has overlays, a folder that is laid over the project. Elsewhere, a copy of the project inside
   * `scratch`, in which the program runs.
   */
  readonly changes: string;
  /** A private folder that is removed afterwards. */
  readonly scratch: string;
  readonly env: Environment;
}

/** One way to confine a program. */
export interface Backend {
  readonly name: 'bwrap' | 'unshare' | 'sandbox-exec';
  readonly hasOverlays: boolean;
  /** The arguments for the program `name` that go in front of a command. */
  readonly argumentsFor: (view: SandboxView) => string[];
}
