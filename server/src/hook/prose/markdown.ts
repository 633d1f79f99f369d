/** A line of the message as it was written, with its offset. */
export interface SourceLine {
  readonly source: string;
  readonly start: number;
  /** The heading, label or sentence that this line is listed under. */
  readonly leadIn?: SourceLine;
}

export interface Fence {
  readonly lines: readonly SourceLine[];
  readonly leadIn?: SourceLine;
}

export interface Blocks {
  /** What the agent says in its own voice. */
  readonly prose: readonly SourceLine[];
  readonly quoted: readonly SourceLine[];
  readonly fences: readonly Fence[];
}

const FILLED_LINE = /[^\r\n]+/g;
const FENCE_OPENING = /^[ \t]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})/;
const LIST_ITEM = /^([ \t]*)(?:[-*+•|]|\d+[.)]) /;
const LABEL = /^#{1,6} |(?::|\*\*)[*_]{0,2}$/;

/** Sorts the lines that are not blank into prose, block quotations and fenced code. */
export function splitBlocks(message: string): Blocks {
  const prose: SourceLine[] = [];
  const quoted: SourceLine[] = [];
  const fences: Fence[] = [];
  const outline = new Outline();
  let open: { readonly marks: string; readonly lines: SourceLine[] } | undefined;

  for (const { 0: source, index: start } of message.matchAll(FILLED_LINE)) {
    const content = source.trim();
    if (content === '') continue;
    if (open) {
      if (content.startsWith(open.marks) && /^[`~]+$/.test(content)) open = undefined;
      else open.lines.push({ source, start });
      continue;
    }
    const marks = FENCE_OPENING.exec(source)?.[1];
    if (marks) {
      open = { marks, lines: [] };
      fences.push({ lines: open.lines, leadIn: prose.at(-1) });
    } else if (content.startsWith('>')) quoted.push({ source, start });
    else prose.push(outline.place(source, start));
  }
  return { prose, quoted, fences };
}

/** Remembers which label the coming lines belong to. */
class Outline {
  private readonly labels: { readonly line: SourceLine; readonly depth: number }[] = [];
  private previous: SourceLine | undefined;

  place(source: string, start: number): SourceLine {
    const depth = LIST_ITEM.exec(source)?.[1]?.length ?? -1;
    const isLabel = LABEL.test(source.trimEnd());
    // A paragraph belongs to the label just above it, and ends that label's list.
    const labelAbove = !isLabel && this.labels.at(-1)?.line === this.previous ? this.previous : undefined;
    while ((this.labels.at(-1)?.depth ?? -Infinity) >= depth) this.labels.pop();
    const line = { source, start, leadIn: depth < 0 ? labelAbove : this.labels.at(-1)?.line };
    if (isLabel) this.labels.push({ line, depth });
    this.previous = line;
    return line;
  }
}
