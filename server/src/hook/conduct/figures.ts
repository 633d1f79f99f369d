import { around, type Passage, wholeLine, writtenOf } from '../prose/passage.ts';
import type { Transcript } from '../transcript/transcript.ts';
import { wasShown } from './seen.ts';

interface Figure {
  readonly value: number;
  readonly decimals: number;
  /** The first character after the number, in lower case: `%`, or the `m` of "minutes". */
  readonly unit: string;
}

// A mark before exactly three digits groups thousands; any other is a decimal point, in whichever language.
const NUMBER = /(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:[.,](\d+))? ?(?=(\S?))/g;

/** A small whole number is in any long output by chance, unless it has the same unit there. */
const TELLING_VALUE = 1000;

/** Whether the first number of some words was shown to the agent, or follows from numbers beside it. */
export function isSourcedFigure(words: Passage, transcript: Transcript): boolean {
  const [figure] = figuresIn(writtenOf(words));
  if (!figure) return false;
  const isShownIn = (text: string) => {
    for (const shown of figuresIn(text)) if (agrees(figure, shown)) return true;
    return false;
  };
  return isWorkedOut(figure, words) || wasShown(transcript, isShownIn);
}

function* figuresIn(text: string): Generator<Figure> {
  for (const [, whole = '', fraction = '', unit = ''] of text.matchAll(NUMBER)) {
    const value = Number(`${whole.replaceAll(',', '')}.${fraction}0`);
    yield { value, decimals: fraction.length, unit: unit.toLowerCase() };
  }
}

function agrees(figure: Figure, shown: Figure): boolean {
  const isTelling = figure.decimals > 0 || figure.value >= TELLING_VALUE || figure.unit === shown.unit;
  const isShare = figure.unit === '%' && shown.decimals >= figure.decimals + 2;
  return (isTelling && roundsTo(shown.value, figure)) || (isShare && roundsTo(shown.value * 100, figure));
}

/** "7 of 8 (87.5%)" and "from 320 to 280 ms (12.5%)" show their working. */
function isWorkedOut(figure: Figure, words: Passage): boolean {
  if (figure.unit !== '%') return false;
  const values = Array.from(figuresIn(writtenOf(around(words, wholeLine(words.line)))), ({ value }) => value);
  const others = values.filter((value) => value !== figure.value);
  const shares = (a: number, b: number) => [(100 * a) / b, (100 * Math.abs(a - b)) / b, Math.abs(a - b)];
  return others.some((a) => others.some((b) => shares(a, b).some((share) => roundsTo(share, figure))));
}

function roundsTo(value: number, figure: Figure): boolean {
  return Math.abs(value - figure.value) <= 0.5001 * 10 ** -figure.decimals;
}
