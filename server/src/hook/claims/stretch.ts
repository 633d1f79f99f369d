import type { CloseoutSection, EntrySet } from '../../packs/index.ts';
import { Haystack } from '../../pattern/index.ts';
import { lazy } from '../../system/index.ts';
import { readLine } from '../prose/line.ts';
import type { SourceLine } from '../prose/markdown.ts';
import { cut, type Passage, type Sentence, sentencesOf, spansOf, textOf } from '../prose/passage.ts';
import { first, lastOfEach, scan } from '../prose/scan.ts';
import type { Speech } from './speech.ts';

/** The smallest run of words that can make a claim. A negation reaches no further. */
export interface Segment extends Passage {
  readonly clause: Passage;
}

/** The ways to cut a message, from the coarsest. */
export interface Units {
  /** Questions and plans included. */
  readonly sentences: Sentence;
  /** What the sentences assert. */
  readonly statements: Passage;
  readonly clauses: Passage;
  readonly segments: Segment;
}

const UNTICKED_BOX = '[ ] ';
const SEMICOLON = /;(?= |$)/g;
// Commas, colons, brackets, dashes, arrows and emoji.
const PAUSE = /[,:;](?= |$)|[()¡¿—–，、：\u2190-\u2bff]|\ufe0f|\u200d|[\ud83c-\ud83e][\udc00-\udfff]| [-=]{1,2}>? /g;

/** Some lines of a message. They are cut up only once a section has an entry that may match in them. */
export class Stretch {
  readonly lines = lazy(() => this.source.map(readLine));
  readonly units: { readonly [Unit in keyof Units]: () => readonly Units[Unit][] } = {
    sentences: lazy(() => this.distinctSentences()),
    statements: lazy(() => this.units.sentences().flatMap((sentence) => this.asserted(sentence))),
    clauses: lazy(() => split(this.units.statements(), SEMICOLON, this.entriesOf('clause_break')).flat()),
    segments: lazy(() => segmentsOf(this.units.clauses(), this.entriesOf('phrase_break'))),
  };
  private readonly sets = new Map<CloseoutSection, EntrySet>();
  private readonly haystack = lazy(
    () =>
      new Haystack(
        this.lines()
          .map(({ written }) => written)
          .join('\n'),
      ),
  );

  constructor(
    private readonly source: readonly SourceLine[],
    private readonly speech: Speech,
  ) {}

  /** The entries of a section that may match here. */
  entriesOf(section: CloseoutSection): EntrySet {
    const set = this.sets.get(section) ?? this.speech.packs.section(section).narrowedTo(this.haystack());
    this.sets.set(section, set);
    return set;
  }

  private distinctSentences(): Sentence[] {
    return this.lines().flatMap((line) => {
      const sentences = sentencesOf(line);
      return sentences.length < 2
        ? sentences
        : lastOfEach(sentences, ({ start, end }) => line.written.slice(start, end + 1));
    });
  }

  /** "Fixed it, shall I commit?" asserts what comes before the question begins. */
  private asserted(sentence: Sentence): Passage[] {
    if (sentence.line.text.startsWith(UNTICKED_BOX) || this.speech.isUnder('plan_heading', sentence.line)) return [];
    if (!sentence.question) return [sentence];
    const inverted = textOf(sentence).indexOf('¿');
    const opener = first(this.speech.scan('question_opener', betweenPauses(sentence)));
    const start = inverted >= 0 ? sentence.start + inverted : (opener?.start ?? sentence.start);
    return cut(sentence, [{ start, end: sentence.end }]);
  }
}

export function segmentsOf(clauses: readonly Passage[], breaks: EntrySet): Segment[] {
  const pieces = split(clauses, PAUSE, breaks);
  return clauses.flatMap((clause, index) =>
    (pieces[index] ?? []).map(({ line, start, end }) => ({ line, start, end, clause })),
  );
}

export function betweenPauses(sentence: Passage): Passage[] {
  return cut(sentence, spansOf(PAUSE, sentence));
}

/** Cuts each passage at some marks, and at the first word of each hit of the breaks. */
function split(passages: readonly Passage[], marks: RegExp, breaks: EntrySet): Passage[][] {
  const cuts = new Map(passages.map((passage) => [passage, spansOf(marks, passage)]));
  for (const found of scan(breaks, passages)) {
    const [word = ''] = textOf(found).split(' ');
    cuts.get(found.within)?.push({ start: found.start, end: found.start + word.length });
  }
  return Array.from(cuts, ([passage, spans]) => (spans.length > 0 ? cut(passage, spans) : [passage]));
}
