import type { CloseoutSection, Packs } from '../../packs/index.ts';
import type { Span } from '../../system/index.ts';
import { readLine } from '../prose/line.ts';
import { type Blocks, type SourceLine, splitBlocks } from '../prose/markdown.ts';
import { around, overlap, type Passage, sentencesOf, wholeLine } from '../prose/passage.ts';
import { batchesOf, first, type Found, lastOfEach, scan } from '../prose/scan.ts';
import { type Segment, segmentsOf, Stretch, type Units } from './stretch.ts';

/** Two lines are the same statement when their labels end alike. */
const LABEL_COMPARED = 100;

/** What a message asserts: no code, quotation, question or plan, and no line twice. */
export class Speech {
  readonly blocks: Blocks;
  readonly stretches: readonly Stretch[];
  private readonly findings = new Map<unknown, unknown>();
  private readonly leadIns = new Map<string, Map<SourceLine, boolean>>();

  constructor(
    message: string,
    readonly packs: Packs,
  ) {
    this.blocks = splitBlocks(message);
    const keyOf = ({ leadIn, source }: SourceLine) =>
      leadIn ? `${leadIn.source.slice(-LABEL_COMPARED)}\n${source}` : source;
    const batches = batchesOf(lastOfEach(this.blocks.prose, keyOf), ({ source }) => source.length);
    this.stretches = Array.from(batches, (lines) => new Stretch(lines, this));
  }

  /** The hits of a section in the whole message, in order. It is read no further than the caller reads. */
  *find<Unit extends keyof Units>(section: CloseoutSection, unit: Unit): Generator<Found<Units[Unit]>> {
    for (const stretch of this.stretches) {
      const set = stretch.entriesOf(section);
      if (set.entries.length > 0) yield* scan(set, stretch.units[unit]());
    }
  }

  has(section: CloseoutSection, unit: keyof Units): boolean {
    return first(this.find(section, unit)) !== undefined;
  }

  scan<Within extends Passage>(section: CloseoutSection, passages: readonly Within[]): Generator<Found<Within>> {
    return scan(this.packs.section(section), passages);
  }

  /** The hits of a section in the part of `scope` that is near some words. */
  near(section: CloseoutSection, words: Span, scope: Passage): Found[] {
    return [...this.scan(section, [around(words, scope)])];
  }

  /** Whether some words are part of a phrase of this section. */
  isIn(section: CloseoutSection, words: Span, scope: Passage): boolean {
    return this.near(section, words, scope).some((phrase) => overlap(phrase, words));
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

  /** The segment in which some words of a clause begin. */
  segmentAt(words: Span, clause: Passage): Segment {
    const segments = segmentsOf([around(words, clause)], this.packs.section('phrase_break'));
    return { ...(segments.find(({ end }) => end > words.start) ?? clause), clause };
  }

  /** What `find` makes of this message, worked out once. */
  remember<Result>(find: (speech: Speech) => Result): Result {
    if (!this.findings.has(find)) this.findings.set(find, find(this));
    return this.findings.get(find) as Result;
  }
}
