import { findBlockedMessage } from '../../calibration/index.ts';
import { maskOutput } from '../../guard/index.ts';
import {
  CLOSING_EVENTS,
  describedTurn,
  eventFor,
  type HookEvent,
  type LoggedBlock,
  type Transcript,
} from '../../hook/index.ts';
import { hasTranscript } from '../../hosts/index.ts';
import { type Environment, MASK } from '../../system/index.ts';
import type { PlaygroundInput } from '../protocol.ts';

/** The playground's text as an event, with what came before it. */
export interface TriedMoment {
  readonly event: HookEvent;
  readonly transcript?: Transcript;
  /** The event holds the very text that was typed, so offsets in one are offsets in the other. */
  readonly isAsTyped: boolean;
}

/** A transcript is searched once, and not on each keystroke. */
let lastFound: { readonly key: string; readonly found: Awaited<ReturnType<typeof findBlockedMessage>> } | undefined;

export async function momentOf(
  { kind, text, folder, cwd = folder, turn }: PlaygroundInput,
  env: Environment,
): Promise<TriedMoment> {
  const typed = { event: eventFor(kind, text, cwd), isAsTyped: true };
  if (!turn) return typed;
  if ('steps' in turn) return { ...typed, transcript: describedTurn(turn.steps, cwd) };

  const found = await findBlock(turn.block);
  if (!found) return typed;
  const { event, transcript } = found.closing;
  if (kind !== turn.block.kind) return { ...typed, transcript };
  // The log keeps only the start of a long text, and the claim may come after that.
  const isCutShort = text.endsWith('…') && withPlainBreaks(text) === withPlainBreaks(turn.block.text);
  const whole = isCutShort ? maskOutput(textOf(event), env, found.masked) : text;
  return { event: { ...withText(event, whole), cwd, canAsk: true }, transcript, isAsTyped: !isCutShort };
}

async function findBlock(block: LoggedBlock) {
  const { transcriptPath, event: name } = block;
  if (!hasTranscript(transcriptPath) || block.text === MASK) return undefined;
  const key = JSON.stringify(block);
  if (lastFound?.key === key && lastFound.found) return lastFound.found;
  const isOfSameKind = (event: HookEvent) => CLOSING_EVENTS.includes(event.name) === CLOSING_EVENTS.includes(name);
  const found = await findBlockedMessage(transcriptPath, block, (event) =>
    isOfSameKind(event) ? textOf(event) : undefined,
  );
  lastFound = { key, found };
  return found;
}

function textOf({ shell, pullRequestBody, message }: HookEvent): string {
  return shell?.command ?? pullRequestBody ?? message;
}

function withText(event: HookEvent, text: string): HookEvent {
  if (event.shell) return { ...event, shell: { ...event.shell, command: text } };
  return event.pullRequestBody === undefined ? { ...event, message: text } : { ...event, pullRequestBody: text };
}

/** A form changes line breaks. */
function withPlainBreaks(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
