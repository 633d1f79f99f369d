// Recognises the languages of a text by their common words. English is always read, as agents mix it into any language.
import type { EntrySet, Hit, Language, Packs } from '../../packs/index.ts';
import { lazy, lineAt } from '../../system/index.ts';

/** What one language matched in each phrase, by the offset of the phrase. */
type PhraseHits = Map<number, Hit[]>;

/** A path, an identifier, a compound or an acronym is in no language. */
const NAME =
  /(?<![\w./\\=@-])[./\\-]*\w+(?:[./\\=@-]+\w+)+|\b[a-zA-Z]*[_\d]\w*|(?<![\w\xc0-\u024f])[A-Z]{2,3}(?![\w\xc0-\u024f])/g;
const PHRASE_END = /[.,:;!?()¡¿—–…。，]+/g;
const NOT_ASCII = /[^\0-\x7f]/;
const BETWEEN_WORDS = /[^a-z\xc0-\u024f]+/;
const PLAIN_WORDS = /^[a-z\xdf-\u017f|]+$/;

/** With this many English words to each foreign one, a single foreign word is probably a name or an abbreviation. */
const ENGLISH_MAJORITY = 2;

/** So many characters at each end of a long text show its languages well enough. */
const SAMPLE = 8000;

/** The packs for some lines of prose, in which code and quotations are masked. */
export function packsFor(lines: readonly string[], packs: Packs): Packs {
  const [english, ...others] = packs.languages();
  if (!english) return packs;
  const phrases = new Phrases(endsOf(lines.join('\n')), english);
  const recognised = bestLanguages(others, phrases);
  const installed = others.filter((each) => !recognised.includes(each) && phrases.showInstalled(each));
  return packs.inLanguages([...recognised, ...installed].map(({ code }) => code));
}

/**
 * Related languages share words, and one's entries misread the other: "no" negates in Spanish, and means "in the" in
 * Portuguese. So a second language counts only if it explains some phrase better than those before it.
 */
function bestLanguages(languages: readonly Language[], phrases: Phrases): Language[] {
  const ranked = languages
    .map((language) => ({ language, hits: phrases.foreignHits(phrases.narrow(language.words)) }))
    .sort((a, b) => countOf(b.hits) - countOf(a.hits));
  const chosen: typeof ranked = [];
  for (const next of ranked) {
    const isBest = ([phrase, { length }]: [number, Hit[]]) =>
      chosen.every(({ hits }) => length > (hits.get(phrase)?.length ?? 0));
    if ([...next.hits].some(isBest)) chosen.push(next);
  }
  return chosen.map(({ language }) => language);
}

function endsOf(text: string): string {
  return text.length <= 2 * SAMPLE ? text : `${text.slice(0, SAMPLE)}\n${text.slice(-SAMPLE)}`;
}

function countOf(hits: PhraseHits): number {
  return [...hits.values()].flat().length;
}

/** A text with one phrase to a line. */
class Phrases {
  private readonly text: string;
  private readonly words: ReadonlySet<string>;
  private readonly englishHits = lazy(() => this.hitsOf(this.narrow(this.english.words)));

  constructor(
    prose: string,
    private readonly english: Language,
  ) {
    this.text = prose.replace(NAME, '_').replace(PHRASE_END, '\n');
    this.words = new Set(this.text.toLowerCase().split(BETWEEN_WORDS));
  }

  /** Short words are part of many others, so a list of them is compiled only once the text has one as a word. */
  narrow(set: EntrySet): EntrySet {
    return set.where(
      ({ pattern }) => !PLAIN_WORDS.test(pattern) || pattern.split('|').some((word) => this.words.has(word)),
    );
  }

  /** The hits of another language, but for a stray one in a phrase that is English. */
  foreignHits(set: EntrySet): PhraseHits {
    const foreign: PhraseHits = new Map();
    const found = this.hitsOf(set);
    const isEnglishText = found.size > 0 && countOf(this.englishHits()) > ENGLISH_MAJORITY * countOf(found);
    for (const [phrase, all] of found) {
      const english = this.englishHits().get(phrase) ?? [];
      const hits = all.filter((hit) => !english.some(({ start, end }) => start === hit.start && end === hit.end));
      const isClear = hits.length > 1 || hits.some(({ text }) => NOT_ASCII.test(text));
      const isAlone = ({ start, text }: Hit) => this.phraseAt(start) === text;
      const isLikely = isEnglishText ? hits.some(isAlone) : hits.length >= Math.max(english.length, 1);
      if (isClear || isLikely) foreign.set(phrase, hits);
    }
    return foreign;
  }

  showInstalled(language: Language): boolean {
    return this.foreignHits(language.installed()).size > 0;
  }

  private phraseAt(offset: number): string {
    const { start, end } = lineAt(this.text, offset);
    return this.text.slice(start, end).trim();
  }

  private hitsOf(set: EntrySet): PhraseHits {
    const phrases: PhraseHits = new Map();
    let phrase = { start: 0, end: -1 };
    let previous: Hit | undefined;
    for (const hit of set.entries.length > 0 ? set.findAll(this.text) : []) {
      if (previous && hit.start < previous.end) continue;
      previous = hit;
      if (hit.start > phrase.end) phrase = lineAt(this.text, hit.start);
      (phrases.get(phrase.start) ?? phrases.set(phrase.start, []).get(phrase.start))?.push(hit);
    }
    return phrases;
  }
}
