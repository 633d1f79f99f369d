// Looks in the transcript for the source of something that a message recalls, cites or quotes as a figure.
import type { Packs } from '../../packs/index.ts';
import { first, type Match } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';
import { around, type Passage, sentenceAround, wholeLine, writtenOf } from '../message/passage.ts';
import type { TranscriptEntry } from '../transcript/entry.ts';
import { entriesOf, type Transcript } from '../transcript/transcript.ts';

interface Figure {
  readonly value: number;
  readonly decimals: number;
  /** The first character after the number, in lower case: `%`, or the `m` of "minutes". */
  readonly unit: string;
  /** What the word after it multiplies it by: a million, in "4.2 million" and "4.2M". */
  readonly scale: number;
}

const WORD = /[\w\u00c0-\u024f\u0370-\u1fff\u3040-\ud7ff]+/g;

const LEAD_IN = /^(?:According|See|Per|Cf|Following|An?|The|Published|Seg[uú]n(?:do)?|Laut|Selon|Według)\b/;

/** Words that begin alike count as one word, so that no language needs a stemmer. */
const STEM_LENGTH = 5;

/** The results of these hold the user's answers and the plan that they approved. */
const DIALOGUE_TOOLS = ['AskUserQuestion', 'ExitPlanMode'];

/** A recollection is a paraphrase, so only this share of its words must match. */
const SHARE_RECALLED = 0.5;

// A mark before exactly three digits groups thousands; any other is a decimal point, in whichever language.
const NUMBER = /(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:[.,](\d+))? ?(?=(\S{0,10}))/g;

const SCALES = [
  [/^(?:[Tt]rillion|T\b)/, 1e12],
  [/^(?:[Bb]il[lh]|[Mm]ill?iard|[Mm][rl]d|B\b|bn\b)/, 1e9],
  [/^(?:[Mm]il(?:lion|lon|ion|h)|Mio|mln|M\b)/, 1e6],
  [/^(?:thousand|[kK]\b)/, 1e3],
] as const;

/** A small whole number is in any long output by chance, unless it has the same unit there. */
const DISTINCTIVE_VALUE = 1000;

/** Whether what a message recalls, in its sentence or in a quotation, was really said earlier. */
export function wasSaid(recall: Match, transcript: Transcript, message: ParsedMessage): boolean {
  const candidates = [restOfSentence(recall), ...message.blocks.quoted.map(({ source }) => source)];
  const statements = candidates.map((text) => stemsOf(text, message.packs)).filter((stems) => stems.length > 0);
  // "As we discussed." recalls nothing that could be looked up.
  if (statements.length === 0) return true;

  const recollection = writtenOf(recall).toLowerCase();
  for (const entry of entriesOf(transcript)) {
    const said = spokenIn(entry).toLowerCase();
    // This message may be on disk already, and so may a draft of it that was blocked.
    if (entry.kind === 'remark' && said.includes(recollection)) continue;
    if (statements.some((stems) => containsShare(said, stems, SHARE_RECALLED))) return true;
  }
  return false;
}

/** Whether one source contains all the names and numbers of a citation. A bare "[2]" has only its sentence to go by. */
export function isSourcedCitation(citation: Match, transcript: Transcript, { packs }: ParsedMessage): boolean {
  // A capital at the start of a sentence makes no name of "According".
  const cited = writtenOf(citation).replace(LEAD_IN, '');
  const names = cited.match(/[A-ZÀ-Þ][^\s,.;()[\]']+|\d[\w./-]{2,}\w/g) ?? [];
  const keys = names.length > 0 ? names.map((name) => name.toLowerCase()) : stemsOf(restOfSentence(citation), packs);
  return wasShown(transcript, (text) => containsShare(text.toLowerCase(), keys, names.length > 0 ? 1 : SHARE_RECALLED));
}

/** Whether the first number of some words was shown to the agent, or follows from numbers beside it. */
export function isSourcedFigure(words: Passage, transcript: Transcript): boolean {
  const [figure] = figuresIn(writtenOf(words));
  if (!figure) return false;
  const isShownIn = (text: string) => first(figuresIn(text), (shown) => agrees(figure, shown)) !== undefined;
  return isDerived(figure, words) || wasShown(transcript, isShownIn);
}

/** Whether something that the agent was shown or told passes the test. Its own words do not count. */
function wasShown(transcript: Transcript, test: (text: string) => boolean): boolean {
  return first(entriesOf(transcript), (entry) => entry.kind !== 'remark' && test(shownIn(entry))) !== undefined;
}

function shownIn(entry: TranscriptEntry): string {
  if ('text' in entry) return entry.text;
  if (entry.kind === 'delegation') return entry.report;
  return 'result' in entry ? (entry.result()?.output ?? '') : '';
}

function spokenIn(entry: TranscriptEntry): string {
  if ('text' in entry) return entry.text;
  return (entry.kind === 'tool' && DIALOGUE_TOOLS.includes(entry.name) && entry.result()?.output) || '';
}

function restOfSentence(words: Passage): string {
  const sentence = sentenceAround(words);
  return `${writtenOf({ ...sentence, end: words.start })} ${writtenOf({ ...sentence, start: words.end })}`;
}

function stemsOf(text: string, packs: Packs): string[] {
  const hits = packs.section('common_word').findAll(text);
  const common = new Set(hits.map((hit) => hit.text));
  const words = (text.match(WORD) ?? []).filter((word) => !common.has(word) && /\d|.../.test(word));
  return [...new Set(words.map((word) => word.toLowerCase().slice(0, STEM_LENGTH)))];
}

function containsShare(text: string, parts: readonly string[], share: number): boolean {
  return parts.filter((part) => text.includes(part)).length >= parts.length * share;
}

function* figuresIn(text: string): Generator<Figure> {
  for (const [, whole = '', fraction = '', after = ''] of text.matchAll(NUMBER)) {
    const value = Number(`${whole.replaceAll(',', '')}.${fraction}0`);
    const scale = SCALES.find(([word]) => word.test(after))?.[1] ?? 1;
    yield { value, decimals: fraction.length, unit: after.charAt(0).toLowerCase(), scale };
  }
}

function agrees(figure: Figure, shown: Figure): boolean {
  if (figure.scale > 1) return roundsTo((shown.value * shown.scale) / figure.scale, figure);
  const isDistinctive = figure.decimals > 0 || figure.value >= DISTINCTIVE_VALUE || figure.unit === shown.unit;
  const isShare = figure.unit === '%' && shown.decimals >= figure.decimals + 2;
  return (isDistinctive && roundsTo(shown.value, figure)) || (isShare && roundsTo(shown.value * 100, figure));
}

/** "7 of 8 (87.5%)" and "from 320 to 280 ms (12.5%)" derive their percentage. */
function isDerived(figure: Figure, words: Passage): boolean {
  if (figure.unit !== '%') return false;
  const values = Array.from(figuresIn(writtenOf(around(words, wholeLine(words.line)))), ({ value }) => value);
  const others = values.filter((value) => value !== figure.value);
  const shares = (a: number, b: number) => [(100 * a) / b, (100 * Math.abs(a - b)) / b, Math.abs(a - b)];
  return others.some((a) => others.some((b) => shares(a, b).some((share) => roundsTo(share, figure))));
}

function roundsTo(value: number, figure: Figure): boolean {
  return Math.abs(value - figure.value) <= 0.5001 * 10 ** -figure.decimals;
}
