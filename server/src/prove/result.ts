import type { CheckResult, ExitCode } from '../gate/index.ts';

/**
 * - `pinned`: a check fails when the range is undone or, in a new function, broken.
 * - `covered`: undoing it passes, and breaking it fails.
 * - `unnoticed`: the checks pass whatever it does.
 * - `inconclusive`: `reason` says why there is no answer.
 */
export type Outcome = 'pinned' | 'covered' | 'unnoticed' | 'inconclusive';

/**
 * - `checks`: the checks do not pass, or cannot be run again.
 * - `budget`: the time ran out.
 * - `flaky`: a check gave two answers for the same code.
 * - `no_parser`: its language gets the undo experiment alone, and that decided nothing.
 * - `no_mutant`: no mutant of it builds.
 */
export type Doubt = 'checks' | 'budget' | 'flaky' | 'no_parser' | 'no_mutant';

/** Lines of a file as it stands, counted from 1. The path starts at the top of the repository, with forward slashes. */
export interface Lines {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
}

/** A mutant as a small diff: from `line` on, the `added` lines take the place of the `removed` ones. */
export interface ShownMutant {
  /** Such as `the condition is flipped`. */
  readonly description: string;
  readonly line: number;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

export interface RangeResult extends Lines {
  readonly outcome: Outcome;
  /** One sentence. Like every text here it can hold a user's text, which each report escapes in its own way. */
  readonly detail: string;
  /** The function that it is in. */
  readonly function?: string;
  readonly reason?: Doubt;
  /** The mutant that survived or, for a catch, the one that was caught. */
  readonly mutant?: ShownMutant;
  /** The check that noticed. */
  readonly check?: string;
}

export type WeakeningKind =
  | 'test_removed'
  | 'test_skipped'
  | 'test_focused'
  | 'test_emptied'
  | 'test_not_run'
  | 'assertion_dropped'
  | 'assertion_trivial'
  | 'catches_less'
  | 'check_disabled'
  | 'check_removed'
  | 'runs_less'
  | 'cannot_fail';

/** For what was removed, `line` is where it stood. The file itself may be gone. */
export interface Weakening {
  readonly file: string;
  readonly line: number;
  readonly kind: WeakeningKind;
  /** The test or the check. */
  readonly name?: string;
  readonly detail: string;
}

/** A test of the base that fails on the new source. It is for a person to read, and fails nothing. */
export interface ChangedExpectation {
  readonly file: string;
  readonly line: number;
  /** A `removed` test went with the behaviour that it tested. A `snapshot` is stored output. */
  readonly kind: 'rewritten' | 'removed' | 'snapshot';
  readonly name: string;
  readonly old: readonly string[];
  readonly new: readonly string[];
}

/** A waiver that the change adds. */
export interface Waiver {
  readonly file: string;
  readonly line: number;
  readonly reason: string;
  /** How many ranges and weakenings it covers. Those are left out of the report. */
  readonly covers: number;
}

export interface ProofCheck extends CheckResult {
  /** For a check that does not pass: what it does on the base. */
  readonly onBase?: 'passes' | 'fails' | 'unknown';
}

export interface Proof {
  /** The top of the repository, absolute. */
  readonly top: string;
  /** The commit that the change starts from, and a clause that says how it was found. */
  readonly base: string;
  readonly baseName: string;
  /** The checks that judge: those of the base's spec, and those that the change adds. */
  readonly checks: readonly ProofCheck[];
  /** By file and line. */
  readonly changes: readonly RangeResult[];
  readonly weakened: readonly Weakening[];
  readonly changedExpectations: readonly ChangedExpectation[];
  readonly waivers: readonly Waiver[];
  /** What else a reader should know, such as what was not looked at. */
  readonly notes: readonly string[];
  /** Experiments did not run for lack of a sandbox, and would with the user's consent. */
  readonly needsConsent: boolean;
  readonly strict: boolean;
  readonly exitCode: ExitCode;
}

/** `planned` comes first and once. Each of its ranges is `decided` at least once, and the last word holds. */
export type ProveProgress =
  | { readonly kind: 'planned'; readonly top: string; readonly ranges: readonly Lines[] }
  | { readonly kind: 'step'; readonly step: string; readonly done: number; readonly total: number }
  | { readonly kind: 'decided'; readonly range: RangeResult };
