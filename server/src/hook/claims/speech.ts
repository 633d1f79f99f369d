import type { Packs } from '../../packs/packs.ts';
import type { CloseoutSection } from '../../packs/sections/closeout.ts';
import type { Span } from '../../system/text.ts';
import { type Line, readLine } from '../prose/line.ts';
import { type Blocks, type SourceLine, splitBlocks } from '../prose/markdown.ts';
import { around, cut, type Passage, type Sentence, sentencesOf, spansOf, textOf, wholeLine } from '../prose/passage.ts';
import { first, type Found, scan } from '../prose/scan.ts';

/** The smallest run of words that can make a claim. A negation reaches no further. */
export interface Segment extends Passage {
  readonly clause: Passage;
}

const UNTICKED_BOX = '[ ] ';
const SEMICOLON = /;(?= |$)/g;
// Commas, colons, brackets, dashes, arrows and emoji.
const PAUSE = /[,:](?= |$)|[()¡¿—–，、：\u2190-\u2bff\ufe0f\u200d\ud83c-\ud83e\udc00-\udfff]| [-=]{1,2}>? /g;

/** A message cut into what it asserts: no code, quotation, question or plan, and nothing twice. */
export class Speech {
  readonly blocks: Blocks;
  readonly lines: readonly Line[];
  /** Questions and plans included. */
  readonly sentences: readonly Sentence[];
  readonly statements: readonly Passage[];
  readonly clauses: readonly Passage[];
  private allSegments: readonly Segment[] | undefined;
  private readonly findings = new Map<unknown, unknown>();
  private readonly leadIns = new Map<string, Map<SourceLine, boolean>>();

  constructor(
    message: string,
    readonly packs: Packs,
  ) {
    this.blocks = splitBlocks(message);
    const label = ({ leadIn }: SourceLine) => leadIn?.source.slice(-100) ?? '';
    this.lines = lastOfEach(this.blocks.prose, (line) => `${label(line)}\n${line.source}`).map(readLine);
    this.sentences = lastOfEach(
      this.lines.flatMap((line) => sentencesOf(line)),
      ({ line, start, end }) => {
        return `${label(line)}\n${line.written.slice(start, end + 1)}`;
      },
    );
    this.statements = this.sentences.filter(({ line }) => !this.isPlanned(line)).flatMap((s) => this.asserted(s));
    this.clauses = this.split(this.statements, SEMICOLON, 'clause_break').flat();
  }

  get segments(): readonly Segment[] {
    return (this.allSegments ??= this.segmentsOf(this.clauses));
  }

  /** What `find` makes of this message, worked out once. */
  remember<Result>(find: (speech: Speech) => Result): Result {
    if (!this.findings.has(find)) this.findings.set(find, find(this));
    return this.findings.get(find) as Result;
  }

  /** The segment in which some words of a clause begin. */
  segmentAt(words: Span, clause: Passage): Segment {
    const segments = this.segmentsOf([around(words, clause)]);
    return { ...(segments.find(({ end }) => end > words.start) ?? clause), clause };
  }

  scan<Within extends Passage>(section: CloseoutSection, passages: readonly Within[]): Generator<Found<Within>> {
    return scan(this.packs.section(section), passages);
  }

  /** The hits of a section in the part of `scope` that is near some words. */
  near(section: CloseoutSection, words: Span, scope: Passage): Found[] {
    return [...this.scan(section, [around(words, scope)])];
  }

  /** Whether a line or a fence is listed under words of this section. */
  isUnder(section: CloseoutSection, { leadIn }: { readonly leadIn?: SourceLine }): boolean {
    if (!leadIn) return false;
    const known = this.leadIns.get(section) ?? new Map<SourceLine, boolean>();
    this.leadIns.set(section, known);
    if (!known.has(leadIn)) {
      const line = readLine(leadIn);
      known.set(leadIn, first(this.scan(section, [sentencesOf(line).at(-1) ?? wholeLine(line)])) !== undefined);
    }
    return known.get(leadIn) === true;
  }

  private isPlanned(line: Line): boolean {
    return line.text.startsWith(UNTICKED_BOX) || this.isUnder('plan_heading', line);
  }

  /** "Fixed it, shall I commit?" asserts what comes before the question begins. */
  private asserted(sentence: Sentence): Passage[] {
    if (!sentence.question) return [sentence];
    const inverted = textOf(sentence).indexOf('¿');
    const opener = first(this.scan('question_opener', betweenPauses(sentence)));
    const start = inverted >= 0 ? sentence.start + inverted : (opener?.start ?? sentence.start);
    return cut(sentence, [{ start, end: sentence.end }]);
  }

  private segmentsOf(clauses: readonly Passage[]): Segment[] {
    const pieces = this.split(clauses, PAUSE, 'phrase_break');
    return clauses.flatMap((clause, index) =>
      (pieces[index] ?? []).map(({ line, start, end }) => ({ line, start, end, clause })),
    );
  }

  /** Cuts each passage at some marks, and at the first word of each hit of a section. */
  private split(passages: readonly Passage[], marks: RegExp, section: CloseoutSection): Passage[][] {
    const cuts = new Map(passages.map((passage) => [passage, spansOf(marks, passage)]));
    for (const found of this.scan(section, passages)) {
      const [word = ''] = textOf(found).split(' ');
      cuts.get(found.within)?.push({ start: found.start, end: found.start + word.length });
    }
    return [...cuts].map(([passage, spans]) => (spans.length > 0 ? cut(passage, spans) : [passage]));
  }
}

export function betweenPauses(sentence: Passage): Passage[] {
  return cut(sentence, spansOf(PAUSE, sentence));
}

/** The last of a repeated statement is the one that stands: "fails, passes, fails" ends on a failure. */
function lastOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  const isNew = (item: Item) => seen.size < seen.add(keyOf(item)).size;
  return items.toReversed().filter(isNew).reverse();
}
