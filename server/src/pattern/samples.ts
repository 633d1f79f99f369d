import { memberOf } from './alphabet.ts';
import { childrenOf, type PatternNode } from './tree.ts';

const LONGEST_SAMPLE = 20_000;

/**
 * Texts that follow the tree's shape: first the plainest, then others that each take one other branch or optional
 * part. Assertions are ignored, so these are guesses, to be confirmed by running the tree.
 */
export function guessTexts(tree: PatternNode, most: number): string[] {
  const captured = new Map<number, string>();
  const guess = (node: PatternNode): string[] => [...new Set(variants(node))].filter(isShortEnough).slice(0, most);
  const variants = (node: PatternNode): string[] => {
    switch (node.kind) {
      case 'character':
        return [node.literal ?? memberOf(node.set)].filter((text) => text !== undefined);
      case 'sequence':
        return joinVariants(node.items.map(guess), most);
      case 'group': {
        const texts = guess(node.body);
        if (node.index !== undefined) captured.set(node.index, texts[0] ?? '');
        return texts;
      }
      case 'repeat': {
        const counts = node.min === 0 && node.max > 0 ? [0, 1] : [Math.min(node.min, LONGEST_SAMPLE + 1)];
        const texts = guess(node.body);
        return counts.flatMap((count) => (count === 0 ? [''] : texts.map((text) => text.repeat(count))));
      }
      case 'alternation':
      case 'conditional': {
        const options = childrenOf(node).map(guess);
        return [...options.flatMap((texts) => texts.slice(0, 1)), ...options.flat()];
      }
      case 'backreference':
        return [captured.get(node.index) ?? ''];
      default:
        return [''];
    }
  };
  return guess(tree);
}

function isShortEnough(text: string): boolean {
  return text.length <= LONGEST_SAMPLE;
}

function joinVariants(parts: readonly string[][], most: number): string[] {
  if (parts.some((texts) => texts.length === 0)) return [];
  const plainest = parts.map(([first = '']) => first);
  const texts = [plainest.join('')];
  parts.forEach((variants, index) => {
    for (const variant of variants.slice(1))
      if (texts.length < most) texts.push(plainest.with(index, variant).join(''));
  });
  return texts;
}
