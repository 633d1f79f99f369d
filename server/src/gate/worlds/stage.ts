import type { Environment, ProcessOptions, ProcessResult } from '../../system/index.ts';
import type { Changes } from './world.ts';

/** Where the worlds of a run are built, one at a time, and where commands run in them. */
export interface Stage {
  /** The project's folder and the environment, as a command finds them. */
  readonly root: string;
  readonly env: Environment;
  readonly isCopy: boolean;
  become(changes: Changes, needs: Needs, signal?: AbortSignal): Promise<void>;
  /** Whether something was left out to save time. From now on it is not. */
  complete(): boolean;
  run(argv: readonly string[], options: ProcessOptions): Promise<ProcessResult>;
  remove(): Promise<void>;
}

/** What the next command may do. A copy is quicker for knowing. */
export interface Needs {
  readonly dependencies: boolean;
  readonly writes: boolean;
}
