import type { Range, Reach } from './characters.ts';
import { type Character, type PatternNode, walk } from './tree.ts';

const SHORT_QUANTIFIERS: Partial<Record<string, string>> = { '{0,1}': '?', '{0,}': '*', '{1,}': '+' };

/**
 * JavaScript has no conditionals and no atomic groups, and its backreferences match when their group is unset.
 * Trees with any of these are left to the interpreter.
 */
export function isTranslatable(tree: PatternNode): boolean {
  return !walk(tree).some(
    (node) =>
      node.kind === 'backreference' ||
      node.kind === 'conditional' ||
      (node.kind === 'group' && node.atomic) ||
      (node.kind === 'repeat' && node.mode === 'possessive'),
  );
}

/** The source of a JavaScript regex, for the `u` flag alone, that matches where a translatable tree does. */
export function translate(tree: PatternNode, reach: Reach): string {
  return translateWith(tree, ({ set }) => classSource(set(reach)));
}

export function translateWith(node: PatternNode, spell: (character: Character) => string): string {
  switch (node.kind) {
    case 'character':
      return spell(node);
    case 'sequence':
      return node.items.map((item) => translateWith(item, spell)).join('');
    case 'alternation':
      return `(?:${node.options.map((option) => translateWith(option, spell)).join('|')})`;
    case 'group':
      return translateWith(node.body, spell);
    case 'repeat': {
      const counts = `{${node.min},${node.max === Infinity ? '' : node.max}}`;
      const body = translateWith(node.body, spell);
      const quantifier = (SHORT_QUANTIFIERS[counts] ?? counts) + (node.mode === 'lazy' ? '?' : '');
      return (isOneAtom(node.body) ? body : `(?:${body})`) + quantifier;
    }
    case 'look':
      return `(?${node.behind ? '<' : ''}${node.negative ? '!' : '='}${translateWith(node.body, spell)})`;
    case 'anchor':
      // V8 tries a pattern that starts with ^ at one position only.
      return node.name === 'text-start' ? '^' : translateWith(node.meaning, spell);
    default:
      throw new Error(`a ${node.kind} has no JavaScript form`);
  }
}

function isOneAtom(node: PatternNode): boolean {
  return node.kind === 'group' ? isOneAtom(node.body) : node.kind === 'character' || node.kind === 'alternation';
}

const classSources = new WeakMap<readonly Range[], string>();

function classSource(ranges: readonly Range[]): string {
  let source = classSources.get(ranges);
  if (source === undefined) {
    const members = ranges.map((range) => escaped(range[0]) + (range[1] > range[0] ? `-${escaped(range[1])}` : ''));
    classSources.set(ranges, (source = `[${members.join('')}]`));
  }
  return source;
}

function escaped(code: number): string {
  return `\\u{${code.toString(16)}}`;
}
