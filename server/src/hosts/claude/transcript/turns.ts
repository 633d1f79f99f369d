// Reads a transcript as turns: a prompt, and all that the agent did until the next one.
import type { Transcript } from '../../../hook/index.ts';
import { MEGABYTE } from '../../../system/index.ts';
import { transcriptAt } from './open.ts';
import { type ConversationRecord, taggedText } from './records.ts';
import { isInterruption, type PastEvent, recordsIn } from './replay.ts';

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
  let turn: OpenTurn | undefined;
  let folders = { projectFolder: '', cwd: '' };
  for (const past of recordsIn(path)) {
    const record = 'record' in past ? past.record : undefined;
    if (turn && past.follows) {
      const sentBack = record?.text.trimStart().startsWith('Stop hook feedback:') ?? false;
      turn.messages.push({ ...past.follows, sentBack });
      turn.ending = sentBack ? 'unfinished' : 'closed';
    }
    const ended = (open: OpenTurn) => ({ ...open, ...folders, transcript: transcriptAt(path, past.offset) });
    if (!('record' in past)) {
      if (turn && (turn.agentActed || turn.ending === 'unfinished')) yield ended(turn);
      return;
    }

    const { speaker, text, time, cwd, inSubagent } = past.record;
    // All of a subagent's file is one turn to the ledger.
    const isPrompt = speaker === 'person' && !(inSubagent && turn);
    if (isPrompt && turn?.agentActed) {
      yield ended({ ...turn, ending: turn.ending === 'closed' ? 'closed' : 'interrupted' });
    }
    if (isPrompt || (!turn && speaker === 'agent')) {
      const prompt = isPrompt ? asTyped(text) : '';
      turn = { prompt, line: past.line, time, messages: [], ending: 'unfinished', agentActed: false };
    }
    folders = { projectFolder: past.projectFolder, cwd: cwd || folders.cwd };
    if (turn && speaker === 'agent') turn = { ...turn, ending: 'unfinished', agentActed: true };
    else if (turn?.ending === 'unfinished' && endsTurn(past.record, turn)) turn.ending = 'interrupted';
  }
}

/**
 * The first prompt that went to the agent. It is empty when the agent works near the start of the file without one, as
 * after a compaction, and undefined when there is no turn.
 */
export function firstPromptOf(path: string): string | undefined {
  let prompt: string | undefined;
  let agentActed = false;
  for (const past of recordsIn(path)) {
    if (!('record' in past)) break;
    const { speaker, text } = past.record;
    if (speaker === 'person') prompt = asTyped(text);
    else if (isLocalOutput(past.record)) prompt = undefined;
    agentActed ||= speaker === 'agent';
    if (speaker === 'agent' && (prompt || past.offset > NEAR_START_BYTES)) break;
  }
  return prompt ?? (agentActed ? '' : undefined);
}

function endsTurn(record: ConversationRecord, { agentActed }: OpenTurn): boolean {
  return isInterruption(record) || (!agentActed && isLocalOutput(record));
}

/** A command such as `/model` is answered by the client, and never reaches the agent. */
function isLocalOutput({ text }: ConversationRecord): boolean {
  return text.startsWith('<local-command-std');
}

/** The client wraps a slash command in tags, and puts notes of its own in front of a prompt. */
function asTyped(text: string): string {
  const command = text.startsWith('<command-') ? taggedText(text, 'command-name') : undefined;
  if (command !== undefined) return `${command} ${taggedText(text, 'command-args') ?? ''}`.trim();
  return text.replace(/^(?:\s*<(system-reminder|ide_\w+)>[^]*?<\/\1>)+/, '').trim();
}
