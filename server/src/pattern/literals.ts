import { foldCase } from './letter-case.ts';
import type { PatternNode } from './tree.ts';

/** Every match holds at least one text of each list. The texts are folded by `foldCase`. */
export type RequiredLiterals = readonly (readonly string[])[];

const MOST_LISTS = 3;

/** What a text must hold for the tree to be worth compiling and running, most telling first. */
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
