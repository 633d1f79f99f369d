// Reads a finished transcript as the events that the hook would have got, and as it stood at each.
import type { HookEvent, Transcript } from '../../hook/index.ts';
import { type JsonObject, UserError } from '../../system/index.ts';
import { pastRecordsAsTranscript } from '../claude/transcript/format.ts';
import type { PastRecord, TranscriptFormat } from './format.ts';
import { formatOf } from './formats.ts';

export interface PastEvent {
  /** Its `cwd` is empty when the record does not say. */
  readonly event: HookEvent;
  /** Counted from 1. */
  readonly line: number;
  readonly time: string;
  /** Where the conversation began. */
  readonly projectFolder: string;
  /** As it stood at the event. */
  readonly transcript: Transcript;
}

/** A record in its place, or with none the end of the transcript. */
interface Moment {
  readonly record?: PastRecord;
  readonly position: number;
  readonly projectFolder: string;
  /** The closing message that came just before it. Only the next record shows that a message was one. */
  readonly follows: PastEvent | undefined;
}

/** The events of the agent that owns the file, oldest first. It is streamed. Throws if it cannot be read. */
export function* replay(path: string): Generator<PastEvent> {
  const format = formatOf(path);
  for (const { record, follows, projectFolder } of momentsIn(path, format)) {
    if (follows) yield follows;
    if (!record) return;
    for (const { event, position = () => record.position } of record.calls ?? []) {
      if (!(event.task ?? event.shell ?? event.writtenPaths ?? event.pullRequestBody)) continue;
      const { line, time } = record;
      yield { event, line, time, projectFolder, transcript: format.transcriptAt(path, position()) };
    }
  }
}

export function* momentsIn(path: string, format: TranscriptFormat): Generator<Moment> {
  let closing: PastEvent | undefined;
  let projectFolder = '';
  for (const record of format.records(path)) {
    const { position } = record;
    if (!('speaker' in record)) {
      yield { position, projectFolder, follows: closing };
      return;
    }
    const { speaker, text, line, time, cwd } = record;
    projectFolder ||= cwd;
    const closesNothing = record.goesOn === true || record.signal === 'interruption';
    yield { record, position, projectFolder, follows: closesNothing || speaker === 'agent' ? undefined : closing };
    if (closesNothing || speaker !== 'agent') closing = undefined;
    else if (text.trim()) {
      const transcript = format.transcriptAt(path, position);
      closing = { event: closingEvent(record), line, time, projectFolder, transcript };
    }
  }
}

function closingEvent({ text: message, cwd, subagentId: id }: PastRecord): HookEvent {
  return id === undefined ? { name: 'Stop', cwd, message } : { name: 'SubagentStop', cwd, message, subagent: { id } };
}

/**
 * A transcript from a file, as it stood before `line`, or from records, with the folders where it begins and ends.
 * `projectFolder` is undefined when it holds no conversation in a known format.
 */
export function pastTranscript(source: string | readonly JsonObject[], line?: number) {
  if (typeof source !== 'string') return pastRecordsAsTranscript(source);
  const format = formatOf(source);
  const position = line === undefined ? undefined : format.positionOfLine(source, line);
  if (line !== undefined && position === undefined) {
    throw new UserError(`"transcript_line" is ${line}, which is past the end of ${source}.`);
  }
  const projectFolder = format.startFolderOf(source);
  return {
    transcript: format.transcriptAt(source, position),
    projectFolder,
    cwd: format.folderAt ? format.folderAt(source, position) : projectFolder,
  };
}
