// A message is parsed once, and each rule then searches it with pack sections. It is split into lines, then sentences,
// statements, clauses and segments, and only as far as a search needs.
import type { CloseoutSection, EntrySet, Packs } from '../../packs/index.ts';
import { Haystack } from '../../pattern/index.ts';
import { lazy, type Span } from '../../system/index.ts';
import type { HookEvent } from '../event.ts';
import { packsFor } from './languages.ts';
import { type Blocks, type PlainLine, readLine, type SourceLine, splitBlocks } from './markdown.ts';
import { batchesOf, first, type Match, scan } from './match.ts';
import { around, cut, overlap, type Passage, sentencesOf, spansOf, textOf, wholeLine } from './passage.ts';

/** The smallest run of words that can make a claim. A negation reaches no further. */
export interface Segment extends Passage {
  readonly clause: Passage;
}

/** The ways to split the prose of a message, from the coarsest. A repeated line or sentence counts once. */
interface Units {
  /** Questions and plans included. */
  readonly sentences: Passage;
  /** What the sentences assert. */
  readonly statements: Passage;
  readonly clauses: Passage;
  readonly segments: Segment;
}

/** Two equal lines are repeats when this many characters at the end of their labels are equal too. */
const LABEL_COMPARED = 100;

const UNTICKED_BOX = '[ ] ';
const TICKED_BOX = /^\s*\S+ +\[[xX]\] /;
const SEMICOLON = /;(?= |$)|；/g;
// Commas, colons, brackets, dashes, arrows and emoji.
const PAUSE =
  /[,:;](?= |$)|[()¡¿—–，、：（）\u2190-\u2bff]|\ufe0f|\u200d|[\ud83c-\ud83e][\udc00-\udfff]| [-=]{1,2}>? /g;

const parsedEvents = new WeakMap<HookEvent, { readonly packs: Packs; readonly message: ParsedMessage }>();

/** The message of an event. All the rules that judge the event get the same one. */
export function parsedMessageOf(event: HookEvent, packs: Packs): ParsedMessage {
  const known = parsedEvents.get(event);
  const message = known?.packs === packs ? known.message : new ParsedMessage(event.message, packs);
  parsedEvents.set(event, { packs, message });
  return message;
}

export class ParsedMessage {
  readonly blocks: Blocks;
  private readonly chunks: readonly Chunk[];
  private readonly plainLines = new Map<SourceLine, PlainLine>();
  private readonly leadIns = new Map<string, Map<SourceLine, boolean>>();
  private readonly results = new Map<unknown, unknown>();
  private readonly ownPacks: () => Packs;

  constructor(text: string, packs: Packs) {
    this.blocks = splitBlocks(text);
    const keyOf = ({ leadIn, source }: SourceLine) =>
      leadIn ? `${leadIn.source.slice(-LABEL_COMPARED)}\n${source}` : source;
    const batches = batchesOf(lastOfEach(this.blocks.prose, keyOf), ({ source }) => source.length);
    this.chunks = Array.from(batches, (lines) => new Chunk(lines, this));
    // Only the ends of a long message are looked at, and the last chunk may be short.
    const ends = this.chunks.filter((_, index) => index === 0 || index >= this.chunks.length - 2);
    this.ownPacks = lazy(() =>
      packsFor(
        ends.flatMap((chunk) => chunk.lines()).map((line) => line.text),
        packs,
      ),
    );
  }

  /** The packs in the languages that this message is written in. */
  get packs(): Packs {
    return this.ownPacks();
  }

  /** The matches of a section in the whole message, in order. It is parsed no further than the caller reads. */
  *find<Unit extends keyof Units>(section: CloseoutSection, unit: Unit): Generator<Match<Units[Unit]>> {
    for (const chunk of this.chunks) {
      if (chunk.mayMatch(section)) yield* scan(chunk.entriesOf(section), chunk.units[unit]());
    }
  }

  has(section: CloseoutSection, unit: keyof Units): boolean {
    return first(this.find(section, unit)) !== undefined;
  }

  scan<Within extends Passage>(section: CloseoutSection, passages: readonly Within[]): Generator<Match<Within>> {
    return scan(this.packs.section(section), passages);
  }

  hasIn(section: CloseoutSection, passage: Passage): boolean {
    return first(this.scan(section, [passage])) !== undefined;
  }

  /** The matches of a section in the part of `scope` that is near some words. */
  near(section: CloseoutSection, words: Span, scope: Passage): Match[] {
    return [...this.scan(section, [around(words, scope)])];
  }

  /** Whether some words are part of a match of this section. */
  isIn(section: CloseoutSection, words: Span, scope: Passage): boolean {
    return this.near(section, words, scope).some((match) => overlap(match, words));
  }

  /** Whether a line or a fence is listed under words of this section. */
  isUnder(section: CloseoutSection, { leadIn }: { readonly leadIn?: SourceLine }): boolean {
    if (!leadIn) return false;
    const known = this.leadIns.get(section) ?? new Map<SourceLine, boolean>();
    this.leadIns.set(section, known);
    if (!known.has(leadIn)) {
      const line = this.plainLine(leadIn);
      known.set(leadIn, this.hasIn(section, sentencesOf(line).at(-1) ?? wholeLine(line)));
    }
    return known.get(leadIn) === true;
  }

  /** The segment in which some words of a clause begin. */
  segmentAt(words: Span, clause: Passage): Segment {
    const segments = segmentsOf([around(words, clause)], this.packs.section('phrase_break'));
    return { ...(segments.find(({ end }) => end > words.start) ?? clause), clause };
  }

  /** The sentences or smaller units. Given some sections, it skips parts of the message that none of them concerns. */
  passages(unit: keyof Units, ...sections: CloseoutSection[]): Passage[] {
    // The label of a list may be in the chunk before.
    const concerns = (chunk: Chunk, section: CloseoutSection) =>
      chunk.mayMatch(section) || this.isUnder(section, chunk.lines()[0] ?? {});
    return this.chunks
      .filter((chunk) => sections.length === 0 || sections.some((section) => concerns(chunk, section)))
      .flatMap((chunk) => chunk.units[unit]());
  }

  /** The lines of prose, but for parts of the message where the section cannot match. */
  linesFor(section: CloseoutSection): PlainLine[] {
    return this.chunks.flatMap((chunk) => (chunk.mayMatch(section) ? chunk.lines() : []));
  }

  plainLine(source: SourceLine): PlainLine {
    const line = this.plainLines.get(source) ?? readLine(source);
    this.plainLines.set(source, line);
    return line;
  }

  /** What `find` returns for this message, computed once. */
  remember<Result>(find: (message: ParsedMessage) => Result): Result {
    if (!this.results.has(find)) this.results.set(find, find(this));
    return this.results.get(find) as Result;
  }
}

/** Some lines of a message. They are split up only once a section has an entry that may match in them. */
class Chunk {
  readonly lines = lazy(() => this.source.map((line) => this.message.plainLine(line)));
  readonly units: { readonly [Unit in keyof Units]: () => readonly Units[Unit][] } = {
    sentences: () => this.sentences(),
    statements: lazy(() => this.sentences().flatMap((each) => this.statementsIn(each, each.isQuestion))),
    clauses: lazy(() => split(this.units.statements(), SEMICOLON, this.entriesOf('clause_break')).flat()),
    segments: lazy(() => segmentsOf(this.units.clauses(), this.entriesOf('phrase_break'))),
  };
  private readonly sentences = lazy(() => this.lines().flatMap(distinctSentences));
  private readonly haystack = lazy(() => new Haystack(Array.from(this.lines(), (line) => line.written).join('\n')));
  private readonly sets = new Map<CloseoutSection, EntrySet>();

  constructor(
    private readonly source: readonly SourceLine[],
    private readonly message: ParsedMessage,
  ) {}

  /** The entries of a section that may match here. */
  entriesOf(section: CloseoutSection): EntrySet {
    const set = this.sets.get(section) ?? this.message.packs.section(section).narrowedTo(this.haystack());
    this.sets.set(section, set);
    return set;
  }

  mayMatch(section: CloseoutSection): boolean {
    return this.entriesOf(section).entries.length > 0;
  }

  /** "Fixed it, shall I commit?" asserts what comes before the question begins. */
  private statementsIn(sentence: Passage, isQuestion: boolean): Passage[] {
    // A box that is ticked is done, even in a plan.
    const isPlan = () => !TICKED_BOX.test(sentence.line.source) && this.message.isUnder('plan_heading', sentence.line);
    if (sentence.line.text.startsWith(UNTICKED_BOX) || isPlan()) return [];
    if (!isQuestion) return [sentence];
    const inverted = textOf(sentence).indexOf('¿');
    const opener = first(this.message.scan('question_opener', betweenPauses(sentence)));
    const start = inverted >= 0 ? sentence.start + inverted : (opener?.start ?? sentence.start);
    return cut(sentence, [{ start, end: sentence.end }]);
  }
}

export function betweenPauses(sentence: Passage): Passage[] {
  return cut(sentence, spansOf(PAUSE, sentence));
}

function distinctSentences(line: PlainLine) {
  const all = sentencesOf(line);
  return all.length < 2 ? all : lastOfEach(all, ({ start, end }) => line.written.slice(start, end + 1));
}

function segmentsOf(clauses: readonly Passage[], breaks: EntrySet): Segment[] {
  const pieces = split(clauses, PAUSE, breaks);
  return clauses.flatMap((clause, index) =>
    (pieces[index] ?? []).map(({ line, start, end }) => ({ line, start, end, clause })),
  );
}

/** Cuts each passage at some marks, and at the first word of each match of the breaks. */
function split(passages: readonly Passage[], marks: RegExp, breaks: EntrySet): Passage[][] {
  const cuts = new Map(passages.map((passage) => [passage, spansOf(marks, passage)]));
  for (const match of scan(breaks, passages)) {
    const [word = ''] = textOf(match).split(' ');
    cuts.get(match.within)?.push({ start: match.start, end: match.start + word.length });
  }
  return Array.from(cuts, ([passage, spans]) => (spans.length > 0 ? cut(passage, spans) : [passage]));
}

/** Of repeats the last is kept, so that "fails, passes, fails" ends on a failure. */
function lastOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  const isNew = (item: Item) => seen.size < seen.add(keyOf(item)).size;
  return items.toReversed().filter(isNew).reverse();
}
