import { foldCase } from './letter-case.ts';
import type { PatternNode } from './tree.ts';

/** Every match holds at least one text of each list. The texts are folded by `foldCase`. */
export type RequiredLiterals = readonly (readonly string[])[];

const MOST_LISTS = 3;

/** From this length on, one pass that notes every three letters costs less than a search for each literal. */
const LONG_TEXT = 4000;
const TRIGRAM_MASK = 2 ** 15 - 1;

/** What a text must hold for the tree to be worth compiling and running, most selective first. */
export function requiredLiterals(node: PatternNode): RequiredLiterals {
  switch (node.kind) {
    case 'character':
      return node.literal === undefined ? [] : [[foldCase(node.literal)]];
    case 'group':
      return requiredLiterals(node.body);
    case 'repeat':
      return node.min > 0 ? requiredLiterals(node.body) : [];
    case 'sequence':
      return listsOfSequence(node.items)
        .sort((a, b) => rarity(b) - rarity(a))
        .slice(0, MOST_LISTS);
    case 'alternation': {
      const best = node.options.map((option) => requiredLiterals(option)[0]);
      return best.every((list) => list !== undefined) ? [[...new Set(best.flat())]] : [];
    }
    default:
      return [];
  }
}

function listsOfSequence(items: readonly PatternNode[]): (readonly string[])[] {
  const lists: (readonly string[])[] = [];
  let run = '';
  for (const item of [...items, undefined]) {
    if (item?.kind === 'character' && item.literal !== undefined) {
      run += item.literal;
      continue;
    }
    if (run !== '') lists.push([foldCase(run)]);
    if (item) lists.push(...requiredLiterals(item));
    run = '';
  }
  return lists;
}

/** Higher for lists that fewer texts satisfy: long literals, and few of them. */
function rarity(list: readonly string[]): number {
  return 1 / list.reduce((chance, literal) => chance + 4 ** -literal.trim().length, 0);
}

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
