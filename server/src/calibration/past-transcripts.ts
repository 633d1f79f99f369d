import { peekAnsweredCalls, type Transcript, transcriptAt } from '../hook/index.ts';
import { linesFromStart, UserError } from '../system/index.ts';

/** Offsets into a transcript. */
interface Index {
  readonly lines: number[];
  /** The line with each call's result, by the call's id. */
  readonly answers: Map<string, number>;
}

/** Transcripts as they stood at earlier moments. Many moments come from one file, which is indexed once. */
export class PastTranscripts {
  private readonly indexes = new Map<string, Index>();

  /** The transcript just before `line`, counted from 1, was written. */
  beforeLine(path: string, line: number): Transcript {
    const end = this.indexOf(path).lines[line - 1];
    if (end === undefined) throw new UserError(`"transcript_line" is ${line}, which is past the end of ${path}.`);
    return transcriptAt(path, end);
  }

  /** The transcript just before a call got its result. */
  beforeAnswer(path: string, callId: string): Transcript {
    return transcriptAt(path, this.indexOf(path).answers.get(callId));
  }

  private indexOf(path: string): Index {
    const index = this.indexes.get(path) ?? readIndex(path);
    this.indexes.set(path, index);
    return index;
  }
}

function readIndex(path: string): Index {
  const index: Index = { lines: [], answers: new Map() };
  for (const { bytes, offset } of linesFromStart(path)) {
    index.lines.push(offset);
    for (const id of peekAnsweredCalls(bytes)) index.answers.set(id, offset);
  }
  return index;
}
