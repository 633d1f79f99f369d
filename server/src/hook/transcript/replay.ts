import { type JsonObject, linesFromStart } from '../../system/index.ts';
import { isBookkeeping, parseRecord, peekAnsweredCalls } from './records.ts';

/** A moment at which the hook would have run. */
export type Moment = Closing | Calling;

interface Place {
  /** Counted from 1. */
  readonly line: number;
  /** How many bytes precede that line. `transcriptAt(path, offset)` is the transcript as it stood then. */
  readonly offset: number;
  readonly cwd: string;
  /** Where the conversation began. */
  readonly projectFolder: string;
  readonly time: string;
  readonly sessionId?: string;
  readonly inSubagent: boolean;
}

/** The agent ends its turn. */
export interface Closing extends Place {
  readonly kind: 'closing';
  readonly message: string;
}

/** The agent is about to use a tool. */
export interface Calling extends Place {
  readonly kind: 'call';
  readonly id: string;
  readonly name: string;
  readonly input: JsonObject;
}

/** The moments of the agent that owns the file, oldest first. It is streamed. Throws if it cannot be read. */
export function* replay(path: string): Generator<Moment> {
  let closing: Closing | undefined;
  let projectFolder = '';
  let belongsToSubagent: boolean | undefined;
  let line = 0;
  for (const { bytes, offset } of linesFromStart(path)) {
    line++;
    if (isBookkeeping(bytes) || peekAnsweredCalls(bytes).length > 0) continue;
    const record = parseRecord(bytes);
    if (!record) continue;
    const { speaker, text, calls, cwd, time, sessionId, inSubagent } = record;
    belongsToSubagent ??= inSubagent;
    if (inSubagent !== belongsToSubagent) continue;
    projectFolder ||= cwd;
    const place = { line, offset, cwd, projectFolder, time, sessionId, inSubagent };

    for (const call of calls) yield { ...place, kind: 'call', ...call };
    if (calls.length > 0 || text.startsWith('[Request interrupted')) {
      closing = undefined;
    } else if (speaker === 'agent' && text.trim()) {
      closing = { ...place, kind: 'closing', message: text };
    } else if (speaker !== 'agent' && closing) {
      yield closing;
      closing = undefined;
    }
  }
  if (closing) yield closing;
}
