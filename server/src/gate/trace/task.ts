/** The shell lines that a package script or a Make target stands for. */
export interface Task {
  /** How a message names it. */
  readonly label: string;
  /** The manifests that define it. */
  readonly files: readonly string[];
  /** Each runs in a shell of its own, and the first failure ends the task. */
  readonly recipes: readonly Recipe[];
  /** These lines and nothing else decide its status, so a proof may rest on them. */
  readonly isExact: boolean;
  /** Its status after a failure, if that is not the failing line's. */
  readonly failureStatus?: number;
}

export interface Recipe {
  readonly text: string;
  readonly folder: string;
  /** Why the line's failure does not count, if it does not. */
  readonly ignoredBecause?: string;
}
