import type * as Syntax from 'unbash';
import { type Fix, LIMITS, type Span, uniqueBy } from '../../system/index.ts';
import type { Word } from '../command.ts';

/** An exit status, or `failure` for one that is only known not to be 0. */
export type Status = number | 'failure';

export const ANY_STATUS: readonly Status[] = [0, 'failure'];

/** One of the states that a shell may be in. The proof follows all of them at once. */
export interface RunState {
  readonly status: Status;
  /** What the shell does next. */
  readonly flow: 'next' | 'exit' | 'return' | 'break' | 'continue';
  readonly errexit: boolean;
  readonly pipefail: boolean;
  readonly nounset: boolean;
  /** After a `cd`, a script's name no longer says which file it is. */
  readonly moved: boolean;
  readonly exitTrap: string | undefined;
  readonly functions: ReadonlyMap<string, Syntax.Function>;
  /** The variables whose values are known. */
  readonly variables: ReadonlyMap<string, string>;
}

export const NEW_SHELL: RunState = {
  status: 0,
  flow: 'next',
  errexit: false,
  pipefail: false,
  nounset: false,
  moved: false,
  exitTrap: undefined,
  functions: new Map(),
  variables: new Map(),
};

/** A script of the project that a command runs. */
export interface FollowedScript {
  /** How a message names it. */
  readonly label: string;
  readonly text: string;
  /** The shell's options, as a `#!` line gives them. */
  readonly options: readonly string[];
  /** It runs in another folder than the line starts in. */
  readonly moved?: boolean;
  /** How its runner drops failures that the text does not show, as Make does after a `-`. */
  readonly dropsFailures?: string;
}

export type Follow = (words: readonly Word[]) => FollowedScript | undefined;

/** A shell text under proof, and its place in the check's `run`. */
export interface ShellSource {
  readonly text: string;
  /** Set inside a followed script. */
  readonly label?: string;
  /** Where a span of this text is in `run`. Undefined when the text comes from elsewhere. */
  readonly locate: (span: Span) => Span | undefined;
  /** The part of `run` that leads here. */
  readonly origin: Span;
  readonly pipefailFix?: Fix;
}

/** A place where a failure is dropped. Spans are offsets into the check's `run`. */
export interface Loss {
  readonly cause: 'fallback' | 'pipe' | 'sequence' | 'background' | 'condition' | 'nothing-checked';
  /** A clause such as `"|| true" turns a failure into success`. */
  readonly reason: string;
  readonly span: Span;
  readonly fix?: Fix;
}

/** What one proof shares across all its scripts. */
export interface StatusProof {
  readonly follow: Follow | undefined;
  /** Each place where a possible failure was dropped, in the order in which they run. */
  readonly losses: Loss[];
  readonly run: (node: Syntax.SyntaxNode, state: RunState, context: ProofContext) => RunState[];
  stepsLeft: number;
}

export interface ProofContext {
  readonly proof: StatusProof;
  readonly source: ShellSource;
  /** Inside a condition, where `set -e` has no effect. */
  readonly tested: boolean;
  readonly depth: number;
}

/** The shell may do anything from here on, as after `eval`. */
export class Unprovable extends Error {}

export function deeper(context: ProofContext, changes: Partial<ProofContext> = {}): ProofContext {
  if (context.depth >= LIMITS.shellNesting) throw new Unprovable();
  return { ...context, ...changes, depth: context.depth + 1 };
}

export function withStatuses(
  state: RunState,
  statuses: readonly Status[],
  flow: RunState['flow'] = 'next',
): RunState[] {
  return statuses.map((status) => ({ ...state, status, flow }));
}

/** Takes each state that is still running one step further. */
export function andThen(states: readonly RunState[], step: (state: RunState) => RunState[]): RunState[] {
  return distinct(states.flatMap((state) => (state.flow === 'next' ? step(state) : state)));
}

export function distinct(states: readonly RunState[]): RunState[] {
  return uniqueBy(states, keyOf);
}

export function keyOf({ functions, variables, ...rest }: RunState): string {
  const definitions = [...functions.values()].map(({ pos }) => pos);
  return [Object.values(rest), definitions, [...variables].sort()].join(' ');
}
