import type { Edit, Span } from '../../system/index.ts';
import type { Lines } from '../result.ts';

/** A file as it stands, which edits turn into an experiment. */
export interface EditedFile {
  readonly path: string;
  readonly text: string;
  /** The text to run. Undefined if the edits leave no valid code. */
  readonly edited: (edits: readonly Edit[]) => string | undefined;
}

/** Edits of one file. */
export interface Patch {
  readonly file: EditedFile;
  readonly edits: readonly Edit[];
  /** In place of the edits, the file is removed. */
  readonly removesFile?: boolean;
}

export interface Mutant extends Patch {
  readonly description: string;
  /** The edits as a reader is shown them. */
  readonly shown: readonly Edit[];
  /**
   * - `result`: changes what a function returns.
   * - `strong`: changes anything else that the code is there for.
   * - `weak`: a boundary or one operand. It can be caught, but proves nothing by surviving.
   */
  readonly strength: 'result' | 'strong' | 'weak';
  /** Where no other result builds and loads, a weak mutant that changes a literal in it stands for them. */
  readonly isOfLiteral?: boolean;
  /** It moves a limit by one, which only an input on that limit can catch. */
  readonly isBoundary?: boolean;
}

/** Changed code of at most one branch of one function. */
export interface ChangedRange extends Lines {
  readonly span: Span;
  readonly function: string | undefined;
  /** It is in a function, or is a declaration, that the base lacks. */
  readonly isNew: boolean;
  /** The change only took code away here. */
  readonly isRemoval: boolean;
  /** Undefined if it cannot be undone by itself. */
  readonly undo: Patch | undefined;
  /** Undoes the whole function that it is in. The ranges of one function share this object. */
  readonly undoFunction: Patch | undefined;
  /** Undefined in a file that was not parsed. */
  readonly mutants: readonly Mutant[] | undefined;
  /** Fails if the range is ever run. */
  readonly stop: Mutant | undefined;
}
