import { EMPTY, oneOf, sequence } from './build.ts';
import { complement, NEWLINE } from './characters.ts';
import { findText, type ProverAnswer } from './prover.ts';
import { WHITESPACE } from './python/characters.ts';
import { guessTexts } from './samples.ts';
import { mapChildren, type Pattern, type PatternNode } from './tree.ts';

export interface Classification {
  /** `any-content` matches every text that is not blank. `unknown` is past what the prover can decide. */
  readonly kind: 'always' | 'any-content' | 'never' | 'discriminating' | 'unknown';
  /** A text in which the pattern is found. */
  readonly match?: string;
  /** A text in which it is not found; blank only for `any-content`. */
  readonly miss?: string;
}

const NOT_BLANK = oneOf(complement(WHITESPACE));

/** Decides whether a search for the pattern can have more than one outcome. For ERE, a text is one line. */
export function classify({ dialect, tree }: Pattern): Classification {
  return classifyTree(tree, dialect === 'ere' ? [oneOf(NEWLINE)] : []);
}

/** The same, among the texts in which no tree of `excluded` is found. */
export function classifyTree(tree: PatternNode, excluded: readonly PatternNode[] = []): Classification {
  const find = (matching: PatternNode[], avoiding: PatternNode[], guesses: readonly string[]) =>
    findText({ matching, avoiding: [...avoiding, ...excluded], guesses });

  const matched = find([tree], [], guessTexts(tree, 3));
  if (matched === 'none') return { kind: 'never' };
  const match = textOf(matched);

  const narrowed = withEmptyCaptures(tree);
  const unmatched = narrowed ? [tree, narrowed] : [tree];
  const missed = find([NOT_BLANK], unmatched, ['x', '-']);
  if (missed !== 'none') {
    const miss = textOf(missed);
    return { kind: match === undefined || miss === undefined ? 'unknown' : 'discriminating', match, miss };
  }
  const blank = find([], unmatched, ['']);
  return blank === 'none' ? { kind: 'always', match } : { kind: 'any-content', match, miss: textOf(blank) };
}

function textOf(answer: ProverAnswer): string | undefined {
  return typeof answer === 'object' ? answer.text : undefined;
}

/**
 * The pattern's matches in which each optional outer group, such as `(['"]?)`, captures nothing. References to those
 * groups are then empty too, which the prover can decide.
 */
function withEmptyCaptures(tree: PatternNode): PatternNode | undefined {
  if (tree.kind !== 'sequence') return undefined;
  const emptied = new Set<number>();
  const emptyReferences = (node: PatternNode): PatternNode =>
    node.kind === 'backreference' && emptied.has(node.index) ? EMPTY : mapChildren(node, emptyReferences);
  const items = tree.items.map((item): PatternNode => {
    if (item.kind !== 'group' || item.index === undefined || !canBeSkipped(item.body)) return emptyReferences(item);
    emptied.add(item.index);
    return { ...item, body: EMPTY };
  });
  return emptied.size > 0 ? sequence(...items) : undefined;
}

function canBeSkipped(node: PatternNode): boolean {
  if (node.kind === 'sequence') return node.items.every(canBeSkipped);
  if (node.kind === 'alternation') return node.options.some(canBeSkipped);
  return node.kind === 'repeat' && node.min === 0 && node.mode !== 'possessive';
}
