import type { Environment } from '../system/index.ts';
import type { Finding } from './finding.ts';

/** How one kind of document is linted. Silencing comments, severity settings and sorting are applied afterwards. */
export interface Linter {
  /** Every code that it can report. */
  readonly codes: readonly string[];
  readonly limitBytes: number;
  lint(source: LintSource, prove: Prove): Finding[];
  /** Whether a `#` after other text on a line starts a comment, which may then silence that line. */
  readonly hasTrailingComments?: boolean;
  /** Where the field that holds `offset` starts, if fields can span lines. A comment is safe only above that. */
  startOfField?(source: LintSource, offset: number): number;
}

/** A document as it is now, saved or not. */
export interface LintSource {
  /** Absolute. */
  readonly path: string;
  /** With its BOM, if it has one. */
  readonly text: string;
  /** The workspace folder that holds the document; in a terminal, the current folder. */
  readonly projectFolder: string;
  readonly env: Environment;
}

/**
 * Runs work that may be slow, such as a proof or a search, and remembers the result under `key`.
 * The key must determine the result, and the result must be plain data. While the user types, work that takes
 * long gives `undefined`: report nothing then. It is finished on another thread, and the document is linted again.
 */
export type Prove = <Result>(key: string, work: () => Result) => Result | undefined;
