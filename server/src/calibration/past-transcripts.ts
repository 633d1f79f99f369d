import { type Transcript, transcriptAt } from '../hook/transcript/transcript.ts';
import { UserError } from '../system/errors.ts';
import { linesFromStart } from '../system/file-lines.ts';

/** Transcripts as they stood at earlier moments. Many moments come from one file, whose lines are counted once. */
export class PastTranscripts {
  private readonly lineStarts = new Map<string, readonly number[]>();

  /** The transcript just before `line`, counted from 1, was written. */
  before(path: string, line: number): Transcript {
    const end = this.lineStartsOf(path)[line - 1];
    if (end === undefined) throw new UserError(`"transcript_line" is ${line}, which is past the end of ${path}.`);
    return transcriptAt(path, end);
  }

  /** The transcript just after `line` was written. */
  after(path: string, line: number): Transcript {
    return transcriptAt(path, this.lineStartsOf(path)[line]);
  }

  private lineStartsOf(path: string): readonly number[] {
    const starts = this.lineStarts.get(path) ?? Array.from(linesFromStart(path), ({ offset }) => offset);
    this.lineStarts.set(path, starts);
    return starts;
  }
}
