import type { CheckKind } from '../claims/passes.ts';
import type { TextReplacement } from '../transcript/entry.ts';

/** One line of the ledger. Paths are absolute where the transcript allows, with forward slashes. */
export type Step = Edit | Discard | Run | Milestone;

type Milestone =
  | { readonly kind: 'prompt' }
  | { readonly kind: 'task-start'; readonly taskId: string | undefined }
  /** The conversation goes further back than is read. */
  | { readonly kind: 'horizon' };

export interface Edit {
  readonly kind: 'edit';
  readonly path: string;
  /** Empty when what changed is not known. */
  readonly replacements: readonly TextReplacement[];
}

/** A file or folder was removed, moved or restored, so that earlier edits there are gone. */
export interface Discard {
  readonly kind: 'discard';
  readonly path: string;
}

/** One command of a command line, or something else that may have checked the code. */
export interface Run {
  readonly kind: 'run';
  /** As it was written, with its wrappers. */
  readonly written: string;
  /** Its unwrapped words, and whatever the line feeds it. */
  readonly text: string;
  /** Undefined when it ran somewhere that we cannot place. */
  readonly folder: string | undefined;
  /** These are worked out on first use. Most runs of a turn never matter. */
  readonly purpose: () => Purpose;
  readonly outcome: () => Outcome;
  /** Its line's output, without colours, and without the middle if it is long. */
  readonly output: () => string;
  readonly wasRefused: () => boolean;
}

export interface Purpose {
  readonly kind: RunKind;
  /** Undefined when it could be any. */
  readonly ecosystem?: string;
  /** Only the name of a script or of its subcommand says so, and it may be a one-off. */
  readonly isGuess?: boolean;
}

export type RunKind =
  | CheckKind
  /** Several kinds of check in one. */
  | 'suite'
  /** `truthgate verify`. */
  | 'gate'
  /** A program, which may be the changed thing. */
  | 'execution'
  /** Code given on the command line, or a parser. */
  | 'probe'
  /** Checks that we cannot see: those of a tool, of the user, or of a subagent with no transcript. */
  | 'unseen'
  /** A look at checks that ran on what was pushed. */
  | 'ci'
  /** A look at what a background process printed. A watcher checks each edit by itself. */
  | 'log'
  | 'commit'
  | 'install'
  | 'format'
  | 'read-only';

export interface Outcome {
  /** `void` is no evidence: the run was refused, could not start, or ran no test. */
  readonly state: 'passed' | 'failed' | 'unknown' | 'void';
  /** The kind of check that the output speaks of, which for a suite or a commit is narrower than the run's own. */
  readonly about?: RunKind;
  /** Why it failed or is void: a line of its output, or its exit code. */
  readonly cause?: string;
  /** One of the checks on its line failed, and there is no telling which. */
  readonly sharesBlame?: boolean;
  /** It is still running in the background, and has shown nothing. */
  readonly unfinished?: boolean;
  /** The output went through a pipe and sums up in parts, so its totals may be incomplete. */
  readonly partial?: boolean;
}

const CHECK_KINDS: readonly RunKind[] = ['test', 'build', 'typecheck', 'lint', 'suite', 'gate'];

/** Whether a run of this kind exists in order to pass or fail. */
export function isCheck(kind: RunKind | undefined): boolean {
  return kind !== undefined && CHECK_KINDS.includes(kind);
}

/** Whether a run of this kind may have been a check of any kind. */
export function isComprehensive(kind: RunKind): boolean {
  return kind === 'suite' || kind === 'gate' || kind === 'unseen' || kind === 'ci';
}

/** The kind of check that a run turned out to be. */
export function kindOf(run: Run): RunKind {
  return run.outcome().about ?? run.purpose().kind;
}

/** Whether a run may have shown anything at all about the code. */
export function isEvidence(run: Run): boolean {
  return run.purpose().kind !== 'read-only' && run.outcome().state !== 'void';
}
