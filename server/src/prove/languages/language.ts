import type { Edit } from '../../system/index.ts';
import type { Node } from '../syntax/node.ts';

/** Code that takes the place of other code. */
export interface Replacement {
  readonly text: string;
  /** A plainer way to write it, where the compiler demands more than a reader does. */
  readonly shownAs?: string;
}

/** What differs between languages. Node types that mean the same in every grammar are listed where they are used. */
export interface Language {
  readonly files: RegExp;
  readonly grammarOf: (path: string) => string;
  /** Its children are statements. */
  readonly isBlock: (node: Node | undefined) => boolean;
  /** It is a body, or one statement of a body, and no block holds it. */
  readonly isLooseBody: (node: Node) => boolean;
  readonly isFunction: (node: Node | undefined) => boolean;
  readonly isClass: (node: Node | undefined) => boolean;
  /** A part of a statement that only a type checker or a compiler reads. */
  readonly isType: (node: Node) => boolean;
  /** A statement that needs no outcome, such as an import. */
  readonly isInert: (node: Node) => boolean;
  /** An expression whose value is that of the body around it. */
  readonly isResult?: (node: Node) => boolean;
  /** Tests inside a source file. */
  readonly isTestModule?: (node: Node) => boolean;
  /** The body of a function that is a member of an object. */
  readonly methodBodyOf?: (node: Node) => Node | undefined;
  /** A head whose change needs no outcome, though its bodies do. */
  readonly isExport?: (node: Node) => boolean;
  /** Indentation makes its blocks. */
  readonly isIndented?: boolean;

  readonly not: (condition: string) => string;
  /** A condition that never holds, in the place of this one. */
  readonly never: (condition: string) => Replacement;
  readonly drop: (statement: string) => Replacement;
  /** A statement that fails wherever it is run, and that more statements can follow on its line. */
  readonly stop: string;
  /** The same for a test, with a message that the source does not spell out, since runners quote the source. */
  readonly probe: (message: string, test: string) => string;
  /** Values that can stand for one that is no literal, the most telling first. `type` is as declared. */
  readonly otherValues: (value: Node, type: string | undefined) => Replacement[];
  /** The declared type of the result with this index. */
  readonly resultType?: (func: Node, index: number) => string | undefined;
  /** For a call that gives all of a function's several results. */
  readonly otherResults?: (call: Node, func: Node) => Replacement | undefined;
  /** A mutant for a declaration whose value has no other. */
  readonly resetAfter?: (binding: Node) => (Edit & Replacement) | undefined;
  /** Adds to a changed file what it needs to be built. */
  readonly prepare?: (text: string, path: string) => string;
}
