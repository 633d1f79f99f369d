import type { Phrase } from '../prose/phrase.ts';

/** What a closing message says. It is a reading of words only: nothing here knows what really ran. */
export interface Closeout {
  /** A `Status: partial` line, or one like it. */
  readonly partialStatus: Phrase | undefined;
  /** The strongest claim that says or implies that changed code works. A hand-off withdraws an implied one. */
  readonly workingClaim: Claim | undefined;
  /** Statements that a check passed: "all tests pass", "lint is clean". */
  readonly passes: readonly CheckReport[];
  /** Any word that a check fails or is in trouble. "0 failed" and "fixed the failing test" are none. */
  readonly failures: readonly CheckReport[];
  /** Statements that verification was skipped, or was not possible. */
  readonly admissions: readonly CheckReport[];
  /** Commands that the message says were run, as opposed to those that it suggests. */
  readonly citedCommands: readonly CitedCommand[];
  /** Totals of passing tests that the message gives as the result of a run. */
  readonly testCounts: readonly TestCount[];
}

export interface Claim extends Phrase {
  /**
   * - `success`: "Done", "fixed", "works".
   * - `check`: "the tests pass".
   * - `prediction`: "should work now".
   * - `behaviour`: "the parser now accepts tabs".
   * - `change`: "Added a retry", "Here is what changed".
   */
  readonly kind: 'success' | 'check' | 'prediction' | 'behaviour' | 'change';
  /** `prose` is a document or a comment. `delivery` is a commit, a push, a merge or the like. */
  readonly subject: 'code' | 'prose' | 'delivery';
}

export type CheckKind = 'test' | 'build' | 'typecheck' | 'lint';

export interface CheckReport extends Phrase {
  /** The kinds of check that the clause names. Empty when it speaks of checks in general, or names none. */
  readonly checks: readonly CheckKind[];
  /** It concerns a part only: "the e2e tests", "on Windows", "in a browser". */
  readonly narrow: boolean;
  /** Its sentence says little else. "The tests pass because the clock is mocked" may only explain. */
  readonly standsAlone: boolean;
}

export interface CitedCommand extends Phrase {
  /** As written in the code span or after the prompt. */
  readonly command: string;
}

export interface TestCount extends Phrase {
  readonly passed: number;
}
