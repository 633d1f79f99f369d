import { foldCase } from './letter-case.ts';
import type { RequiredLiterals } from './literals.ts';

/** From this length on, one pass that notes every three letters costs less than a search for each literal. */
const LONG_TEXT = 4000;
const TRIGRAM_MASK = 2 ** 15 - 1;

/** A text that is asked whether it holds the literals of many patterns. */
export class Haystack {
  readonly folded: string;
  private readonly trigrams: Uint8Array | undefined;

  constructor(text: string) {
    this.folded = foldCase(text);
    this.trigrams = text.length < LONG_TEXT ? undefined : trigramsOf(this.folded);
  }

  holds(literals: RequiredLiterals): boolean {
    return literals.every(this.holdsAny);
  }

  private readonly holdsAny = (list: readonly string[]) => list.some(this.holdsOne);

  private readonly holdsOne = (literal: string) =>
    (!this.trigrams || hasAllTrigrams(literal, this.trigrams)) && this.folded.includes(literal);
}

function trigramsOf(text: string): Uint8Array {
  const trigrams = new Uint8Array(TRIGRAM_MASK + 1);
  for (let index = 0, hash = 0; index < text.length; index++) {
    hash = ((hash << 5) ^ text.charCodeAt(index)) & TRIGRAM_MASK;
    trigrams[hash] = 1;
  }
  return trigrams;
}

function hasAllTrigrams(literal: string, trigrams: Uint8Array): boolean {
  for (let index = 0, hash = 0; index < literal.length; index++) {
    hash = ((hash << 5) ^ literal.charCodeAt(index)) & TRIGRAM_MASK;
    if (index >= 2 && trigrams[hash] === 0) return false;
  }
  return true;
}
