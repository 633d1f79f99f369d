import type { HookEvent, Transcript } from '../../hook/index.ts';
import type { Environment } from '../../system/index.ts';
import type { AgentName } from '../names.ts';

/**
 * How one agent stores its conversations. A position is a place in a transcript in the format's own unit, such as the
 * offset of a line. The transcript at a position holds all that came before it.
 */
export interface TranscriptFormat {
  readonly agent: AgentName;
  /** `head` is the start of the file, and is empty if `path` is no file. */
  readonly recognises: (head: string, path: string) => boolean;
  /** What the agent that owns the transcript and its user said and did, oldest first, and last its end. */
  readonly records: (path: string) => Iterable<PastRecord | TranscriptEnd>;
  readonly transcriptAt: (path: string, position?: number) => Transcript;
  /** The position of the record with this `line`. Undefined past the end. */
  readonly positionOfLine: (path: string, line: number) => number | undefined;
  /** Where the agent began. Undefined when the file holds no conversation, and empty when it does not say. */
  readonly startFolderOf: (path: string) => string | undefined;
  /** Where the agent stood at a position, for an agent whose `cd` lasts. */
  readonly folderAt?: (path: string, position?: number) => string | undefined;
  /** Where the conversations of every project are kept. */
  readonly sessionsFolder: (env: Environment) => string;
  /** Those that began in a project, given by its real path, or below it. It is asked every few seconds. */
  readonly sessionsOf: (project: string, env: Environment) => StoredSession[];
  /** The transcripts that a conversation's subagents have of their own. */
  readonly subagentsOf: (path: string) => string[];
}

export interface StoredSession {
  readonly path: string;
  readonly changedMs: number;
  readonly isOfSubagent: boolean;
  /** Where the list gives it, so that the transcript need not be read for it. */
  readonly firstPrompt?: string;
}

/** One thing that was said or done. The results of tool calls are no records. */
export interface PastRecord {
  /** All that neither a person nor the agent wrote is the `client`'s. */
  readonly speaker: 'person' | 'agent' | 'client';
  /** A prompt as it was typed, or the agent's words. */
  readonly text: string;
  /**
   * Of the client: a hook sent the agent back, the user stopped it, or the client answered the prompt by itself, as it
   * does `/model`.
   */
  readonly signal?: 'feedback' | 'interruption' | 'local-answer' | undefined;
  /** The agent called a tool with these words, or is about to, so they do not close its turn. */
  readonly goesOn?: boolean;
  /** Its tool calls as the hook would have got them. Those that no rule judges may be left out. */
  readonly calls?: readonly PastCall[];
  /** In a subagent's own transcript. */
  readonly subagentId?: string | undefined;
  /** Counted from 1, and different for each closing message. */
  readonly line: number;
  readonly position: number;
  /** ISO 8601, or empty. */
  readonly time: string;
  /** Where the agent was, or empty. */
  readonly cwd: string;
}

export interface PastCall {
  readonly event: HookEvent;
  /** Where the hook would have waited for the transcript to reach, if past the record. */
  readonly position?: () => number | undefined;
}

export interface TranscriptEnd {
  readonly position: number;
}
