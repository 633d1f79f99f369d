import type { Command } from '../../shell/index.ts';
import { lazy } from '../../system/index.ts';
import type { Action, CommandKind, Purpose, TextReplacement } from '../../tools/index.ts';
import type { Rewrite } from '../transcript/entry.ts';

/** One line of the ledger. Paths are absolute where the transcript allows, with forward slashes. */
export type LedgerStep = EditStep | DiscardStep | FailedEditStep | Run | Milestone;

type Milestone =
  | { readonly kind: 'prompt'; readonly text: string }
  | { readonly kind: 'task-start'; readonly taskId: string | undefined }
  /** The conversation goes further back than is read. */
  | { readonly kind: 'horizon' };

export interface EditStep {
  readonly kind: 'edit';
  readonly time: string;
  readonly path: string;
  /** Empty when what changed is not known. */
  readonly replacements: readonly TextReplacement[];
  readonly rewrite?: () => Rewrite;
}

export interface FailedEditStep {
  readonly kind: 'failed-edit';
  readonly path: string;
}

/** A file or folder was removed, moved or restored, so that earlier edits there are gone. */
export interface DiscardStep {
  readonly kind: 'discard';
  readonly path: string;
}

/** One command of a command line, or something else that may have checked the code. */
export interface Run {
  readonly kind: 'run';
  readonly time: string;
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
  /** Undefined for what is no shell command. */
  readonly command?: Command;
  /** What a subagent reported, where its own work cannot be read. */
  readonly report?: string;
  /** The name of the tool, where it is not the shell. */
  readonly tool?: string;
  /** The last line of its output, or its exit code, if the line's failure is surely its own. */
  readonly exitFailure?: () => string | undefined;
  /** How it ended, if it commits, pushes, merges, opens a pull request or deploys. */
  readonly delivery?: () => Delivery | undefined;
}

export interface Delivery {
  readonly action: Action;
  readonly state: 'done' | 'failed' | 'unfinished' | 'unknown';
  /** A line of its output, or its exit code. */
  readonly cause?: string;
}

export interface Outcome {
  /** `void` is no evidence: the run was refused, could not start, or ran no test. */
  readonly state: 'passed' | 'failed' | 'unknown' | 'void';
  /** The kind of check that the output speaks of, which for a suite or a commit is narrower than the run's own. */
  readonly about?: CommandKind;
  /** Why it failed or is void: a line of its output, or its exit code. */
  readonly cause?: string;
  /** One of the checks on its line failed, and there is no telling which. */
  readonly sharesBlame?: boolean;
  /** It is still running in the background, and has shown nothing. */
  readonly unfinished?: boolean;
  /** It is a script of the project that checks something, so that only a pass of the same script replaces its failure. */
  readonly isOwnCheck?: boolean;
  /** It hung and was stopped, or ran out of time. Its state is `void`. */
  readonly stopped?: boolean;
  /** The output went through a pipe and sums up in parts, so its totals may be incomplete. */
  readonly partial?: boolean;
  /** The scripts that a void run executed. It is a trial of those, and of nothing else. */
  readonly executed?: readonly string[];
  /** The verdict of `truthgate prove` on the change. `state` is then about the checks that it ran. */
  readonly proof?: ProofResult;
}

/** Each finding is false where the output does not show it. */
export interface ProofResult {
  readonly passed: boolean;
  /** Its last line, or what else tells its findings. */
  readonly summary?: string;
  readonly unnoticed: boolean;
  readonly weakened: boolean;
  /** Some ranges are inconclusive. */
  readonly isPartial: boolean;
  /** It saw no changed source. */
  readonly isEmpty: boolean;
}

/** Whether a run of this kind may have been a check of any kind. */
export function isComprehensive(kind: CommandKind): boolean {
  return kind === 'suite' || kind === 'gate' || kind === 'unseen' || kind === 'ci';
}

/** The kind of check that a run turned out to be. */
export function kindOf(run: Run): CommandKind {
  return run.outcome().about ?? run.purpose().kind;
}

/** Whether a run may have shown anything at all about the code. */
export function isEvidence(run: Run): boolean {
  return run.purpose().kind !== 'read-only' && run.outcome().state !== 'void';
}

/**
 * Stands for a prompt, a subagent or a tool other than the shell. Where it `mayHaveChecked` the code, that can be any
 * file, and we cannot read the outcome.
 */
export function unseenRun(mayHaveChecked = () => true, output = () => ''): Run {
  return {
    kind: 'run',
    time: '',
    written: '',
    text: '',
    folder: undefined,
    purpose: lazy(() => ({ kind: mayHaveChecked() ? 'unseen' : 'read-only' })),
    outcome: () => ({ state: 'unknown' }),
    output,
    wasRefused: () => false,
  };
}

/** Whether it may have run the code, where a linter or a compiler only reads it. */
export function executesCode(run: Run): boolean {
  const kind = kindOf(run);
  return isComprehensive(kind) || kind === 'test' || kind === 'execution' || kind === 'probe' || kind === 'log';
}
