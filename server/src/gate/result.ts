import type { Backend, JsonObject } from '../system/index.ts';

/** What running a check once can show. `unverified` means that nothing was learned. */
type CheckState = 'verified' | 'failed' | 'unverified';

/** A check's final word: `fail_constant` replaces `verified` when its control shows that it cannot fail. */
export type Verdict = CheckState | 'fail_constant';

export interface Evaluation {
  readonly state: CheckState;
  /** One sentence. It can hold a user's text, which each report escapes in its own way. */
  readonly detail: string;
  readonly evidence: JsonObject;
}

/**
 * - `caught`: the check is able to fail.
 * - `weak`: it fails only when its own tests, manifests or scripts are broken, or what git ignores.
 * - `survived`: it cannot fail.
 * - `inconclusive`: there is doubt, and `detail` says why.
 * - `skipped`: the check did not pass, or the user opted out.
 */
export type ControlOutcome = 'caught' | 'weak' | 'survived' | 'inconclusive' | 'skipped';

/** How a control's commands ran: in a sandbox, or in a plain copy because they only read or the user consented. */
export type Confinement = Backend['name'] | 'read-only' | 'unconfined';

export interface Control {
  readonly outcome: ControlOutcome;
  /** The proof or world that decided, such as `shell_proof` or `source_corrupted`; `none` if nothing did. */
  readonly strategy: string;
  readonly detail: string;
  /** The state of the check in the changed world. */
  readonly mutatedState?: CheckState;
  /** For a search: the content of a file on which it fails. */
  readonly failingText?: string;
  /** For a catch in a world: the path whose breakage was noticed, where that could be found out. */
  readonly noticed?: string;
  /** Undefined when no command ran. */
  readonly confinement?: Confinement;
  /** It did not run for lack of a sandbox, and would with the user's consent. */
  readonly needsConsent?: boolean;
  /** The catch comes from an earlier run. */
  readonly remembered?: boolean;
}

export interface CheckResult {
  /** The check's place in `spec.checks`. */
  readonly index: number;
  readonly name: string;
  /** Where the spec has the check. */
  readonly line: number;
  readonly verdict: Verdict;
  /** Why the check has its verdict. */
  readonly detail: string;
  /** What the check itself reported, before its control. */
  readonly evaluation: Evaluation;
  readonly control: Control;
  readonly durationMs: number;
}

export type ExitCode = 0 | 2 | 3 | 4;

export interface Verification {
  /** In the spec's order; disabled and unselected checks have none. */
  readonly results: readonly CheckResult[];
  readonly exitCode: ExitCode;
  readonly strict: boolean;
  /** False under `--no-controls`. */
  readonly controls: boolean;
  /** Enabled checks that the selection left out. */
  readonly unselectedCount: number;
}

/** Each check is `started`, `evaluated` and `finished`, in that order. All are evaluated before any control runs. */
export type VerifyProgress = { readonly index: number; readonly name: string } & (
  | { readonly kind: 'started' }
  | { readonly kind: 'output'; readonly text: string }
  | { readonly kind: 'evaluated'; readonly evaluation: Evaluation }
  | { readonly kind: 'control'; readonly step: string }
  | { readonly kind: 'finished'; readonly result: CheckResult }
);

export function inconclusive(strategy: string, detail: string): Control {
  return { outcome: 'inconclusive', strategy, detail };
}
