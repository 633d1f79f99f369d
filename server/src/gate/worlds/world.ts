import type { Environment, ProcessOptions, ProcessResult } from '../../system/index.ts';

// A world is the project with some paths changed. A stage builds worlds, and runs commands in them.

/** How a path differs from the real project. Changes are compared by identity. */
export type PathChange =
  | { readonly kind: 'removed' }
  | { readonly kind: 'folder' }
  | { readonly kind: 'dangling-link' }
  | {
      readonly kind: 'file';
      readonly text: string | Buffer;
      /** The text follows the file's real content. */
      readonly appended?: boolean;
      readonly mode?: number;
      /** Pads the file to this many bytes. */
      readonly size?: number;
    };

/** The project with some changes. A new path comes after its folder. */
export type Changes = ReadonlyMap<string, PathChange>;

export const REMOVED: PathChange = { kind: 'removed' };
export const FOLDER: PathChange = { kind: 'folder' };
export const BLANK: PathChange = { kind: 'file', text: '' };

/**
 * A syntax error in every language, from its first character, so that nothing after it can ever be executed. It also
 * offends against the usual rules for plain text. It is valid UTF-8, or a program that only prints would fail too.
 */
export const GARBAGE = `)}]( <?php ) \n\t@ : "' é \r\n<<<<<<< \n=======\n>>>>>>> \n${'^ '.repeat(150)}`;

export const CORRUPTED: PathChange = { kind: 'file', text: GARBAGE };

/** The target of a link that is to dangle. */
export const NOWHERE = 'truthgate-dangling';

/** Where the worlds of a run are built, one at a time, and where commands run in them. */
export interface Stage {
  /** The project's folder and the environment, as a command finds them. */
  readonly root: string;
  readonly env: Environment;
  readonly isCopy: boolean;
  become(changes: Changes, needs: StageNeeds, signal?: AbortSignal): Promise<void>;
  /** Whether something was left out to save time. From now on it is not. */
  complete(): boolean;
  run(argv: readonly string[], options: ProcessOptions): Promise<ProcessResult>;
  remove(): Promise<void>;
}

/** What the next command may do. A copy is quicker for knowing. */
export interface StageNeeds {
  readonly dependencies: boolean;
  readonly writes: boolean;
}
