// Reads a transcript as turns: a prompt, and all that the agent did until the next one.
import type { Transcript } from '../../hook/index.ts';
import { MEGABYTE } from '../../system/index.ts';
import type { PastRecord } from './format.ts';
import { formatOf } from './formats.ts';
import { momentsIn, type PastEvent } from './replay.ts';

export interface PastTurn {
  /** Empty when the file begins in the middle of a turn. */
  readonly prompt: string;
  /** Counted from 1. */
  readonly line: number;
  readonly time: string;
  /** Where the conversation began, and where the agent was last. */
  readonly projectFolder: string;
  readonly cwd: string;
  /** A turn goes on after a closing message when a hook sends the agent back, or a background task reports. */
  readonly messages: readonly PastMessage[];
  /** An `unfinished` turn is still running, or its session was ended. */
  readonly ending: 'closed' | 'interrupted' | 'unfinished';
  /** As it stood at the end of the turn. */
  readonly transcript: Transcript;
}

export interface PastMessage extends PastEvent {
  /** A Stop hook, ours or another, did not let the turn end with it. */
  readonly sentBack: boolean;
}

interface OpenTurn {
  readonly prompt: string;
  readonly line: number;
  readonly time: string;
  readonly messages: PastMessage[];
  ending: PastTurn['ending'];
  agentActed: boolean;
}

const NEAR_START_BYTES = 2 * MEGABYTE;

/** Oldest first, streamed. A prompt that the agent never answered is a turn only at the end of the file. */
export function* turnsIn(path: string): Generator<PastTurn> {
  const format = formatOf(path);
  let turn: OpenTurn | undefined;
  let folders = { projectFolder: '', cwd: '' };
  for (const { record, follows, position, projectFolder } of momentsIn(path, format)) {
    if (turn && follows) {
      const sentBack = record?.signal === 'feedback';
      turn.messages.push({ ...follows, sentBack });
      turn.ending = sentBack ? 'unfinished' : 'closed';
    }
    const ended = (open: OpenTurn) => ({ ...open, ...folders, transcript: format.transcriptAt(path, position) });
    if (!record) {
      if (turn && (turn.agentActed || turn.ending === 'unfinished')) yield ended(turn);
      return;
    }

    const { speaker, text, line, time, cwd, subagentId } = record;
    // All of a subagent's file is one turn to the ledger.
    const isPrompt = speaker === 'person' && !(subagentId !== undefined && turn);
    if (isPrompt && turn?.agentActed) {
      yield ended({ ...turn, ending: turn.ending === 'closed' ? 'closed' : 'interrupted' });
    }
    if (isPrompt || (!turn && speaker === 'agent')) {
      turn = { prompt: isPrompt ? text : '', line, time, messages: [], ending: 'unfinished', agentActed: false };
    }
    folders = { projectFolder, cwd: cwd || folders.cwd };
    if (turn && speaker === 'agent') turn = { ...turn, ending: 'unfinished', agentActed: true };
    else if (turn?.ending === 'unfinished' && endsTurn(record, turn)) turn.ending = 'interrupted';
  }
}

/**
 * The first prompt that went to the agent. It is empty when the agent works near the start of the file without one, as
 * after a compaction, and undefined when there is no turn.
 */
export function firstPromptOf(path: string): string | undefined {
  let prompt: string | undefined;
  let agentActed = false;
  for (const record of formatOf(path).records(path)) {
    if (!('speaker' in record)) break;
    const { speaker, text, signal, position } = record;
    if (speaker === 'person') prompt = text;
    else if (signal === 'local-answer') prompt = undefined;
    agentActed ||= speaker === 'agent';
    if (speaker === 'agent' && (prompt || position > NEAR_START_BYTES)) break;
  }
  return prompt ?? (agentActed ? '' : undefined);
}

function endsTurn({ signal }: PastRecord, { agentActed }: OpenTurn): boolean {
  return signal === 'interruption' || (!agentActed && signal === 'local-answer');
}
