import type { ExcuseSection, Packs, TriggerSection } from '../../packs/index.ts';
import { type Line, readLine, verbatimLine } from '../prose/line.ts';
import { splitBlocks } from '../prose/markdown.ts';
import { type Passage, wholeLine, writtenOf } from '../prose/passage.ts';
import { first, type Found, scan } from '../prose/scan.ts';

/** The first or last so many characters of prose. Markdown, blank lines and code blocks take up none of them. */
export type Window = { readonly first: number } | { readonly last: number };

/** A message as the conduct rules read it: line by line, questions included. */
export class Remarks {
  readonly quotations: readonly Passage[];
  private readonly prose: readonly Passage[];
  private readonly code: readonly Passage[];

  constructor(
    message: string,
    readonly packs: Packs,
  ) {
    const { prose, quoted, fences } = splitBlocks(message);
    this.prose = prose.map(readLine).map(wholeLine);
    this.quotations = quoted.map(verbatimLine).map(wholeLine);
    this.code = fences.flatMap(({ lines }) => lines.map(verbatimLine).map(wholeLine));
  }

  /** What the agent says in its own voice. */
  triggers(section: TriggerSection, window?: Window): Generator<Found> {
    return scan(this.packs.section(section), window ? this.within(window) : this.prose);
  }

  /** A link or an estimate's fields may as well be in code or in a quotation. */
  holds(section: ExcuseSection, window?: Window): boolean {
    const passages = window ? this.within(window) : [...this.prose, ...this.quotations, ...this.code];
    return first(scan(this.packs.section(section), passages, writtenOf)) !== undefined;
  }

  private within(window: Window): Passage[] {
    const fromStart = 'first' in window;
    const passages: Passage[] = [];
    let room = fromStart ? window.first : window.last;
    for (const { line, end } of fromStart ? this.prose : this.prose.toReversed()) {
      if (room <= 0) break;
      passages.push(fromStart ? firstWords(line, room) : lastWords(line, room));
      room -= end;
    }
    return fromStart ? passages : passages.reverse();
  }
}

// A window ends between words, since half a word may be another word.
function firstWords(line: Line, length: number): Passage {
  const space = line.text.indexOf(' ', length);
  return { line, start: 0, end: space < 0 ? line.text.length : space };
}

function lastWords(line: Line, length: number): Passage {
  const end = line.text.length;
  return { line, start: end > length ? line.text.lastIndexOf(' ', end - length) + 1 : 0, end };
}
