import type { TextReplacement } from '../../tools/index.ts';

/** Something that happened in a conversation, in terms that do not depend on a host's record format. */
export type TranscriptEntry = Utterance | FileEdit | FailedEdit | ShellRun | Delegation | UnseenWork | OtherCall;

interface EntryBase {
  /** ISO 8601, or empty when the record does not say. */
  readonly time: string;
  /** Where the agent was, or empty when the record does not say. */
  readonly cwd: string;
}

export interface Utterance extends EntryBase {
  /**
   * A `prompt` is what a person, or the program that drives the agent, asked. It starts a turn. A `remark` is what the
   * agent said, and a `summary` is what a compaction kept of the conversation before it.
   */
  readonly kind: 'prompt' | 'remark' | 'summary';
  readonly text: string;
}

/** A write that went through. */
export interface FileEdit extends EntryBase {
  readonly kind: 'edit';
  readonly path: string;
  /** Empty when the whole file was written. */
  readonly replacements: readonly TextReplacement[];
  /** For a write of the whole file. Parsed on first use. */
  readonly rewrite?: () => Rewrite;
}

export interface Rewrite {
  /** Empty for a new file, and undefined when the transcript does not say. */
  readonly before: string | undefined;
  readonly after: string;
  readonly endTime?: string | undefined;
}

/** A write that the tool or the user refused. */
export interface FailedEdit extends EntryBase {
  readonly kind: 'failed-edit';
  readonly path: string;
}

export interface ShellRun extends EntryBase {
  readonly kind: 'shell';
  readonly command: string;
  readonly dialect: 'posix' | 'powershell';
  /** The call itself gives its `cwd`, which is empty for the session's folder. */
  readonly namesFolder?: boolean | undefined;
  /** The user typed it. */
  readonly byUser?: boolean | undefined;
  /** Parsed on first use, since most results are large and few matter. */
  readonly result: () => ShellResult;
  /** What later calls showed of a file that this command wrote its output to, oldest first. */
  readonly laterReadsOf: (log: string) => string[];
}

export interface ShellResult {
  /**
   * `exited` comes with a code. `errored` failed with a code that was not recorded, for which 1 stands. `unclear` ran,
   * and only its output can tell how that went. `running` is in the background, `awaited` has no result on disk yet,
   * `stopped` was interrupted or killed, and `refused` was denied or cancelled.
   */
  readonly ending: 'exited' | 'errored' | 'unclear' | 'running' | 'awaited' | 'stopped' | 'refused';
  readonly exitCode?: number;
  readonly output: string;
  /** When the call came back, where the transcript says. ISO 8601. */
  readonly endTime?: string | undefined;
  /** Nothing shows what it printed, which is not the same as printing nothing. */
  readonly isOutputLost?: boolean;
  /** The host saw tests fail behind an exit status of 0. */
  readonly hidesFailure?: boolean;
}

/** Work that a subagent was given, or has reported on. */
export interface Delegation extends EntryBase {
  readonly kind: 'delegation';
  readonly agentId?: string;
  /** When it reported back. Absent while it is still at work. */
  readonly finishedAt?: string;
  readonly report: string;
  /** What the host made for it to work in. */
  readonly worktree?: { readonly path: string; readonly branch: string | undefined } | undefined;
}

/** Something ran, or may have, and the transcript does not show what. */
export interface UnseenWork extends EntryBase {
  readonly kind: 'unseen';
}

export interface OtherCall extends EntryBase {
  readonly kind: 'tool';
  readonly name: string;
  /** It shows what a background command has printed. */
  readonly isPoll: boolean;
  /** The task that this call updates, and its new status. */
  readonly task?: { readonly id?: string; readonly status?: string };
  /** Undefined when the call has no result on disk yet. */
  readonly result: () => { readonly failed: boolean; readonly output: string } | undefined;
}
