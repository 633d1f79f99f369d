import type { Range, Reach } from './characters.ts';
import { type Node, walk } from './tree.ts';

/**
 * JavaScript has no conditionals and no atomic groups, and its backreferences match when their group is unset.
 * Trees with any of these are left to the interpreter.
 */
export function isTranslatable(tree: Node): boolean {
  return !walk(tree).some(
    (node) =>
      node.kind === 'backreference' ||
      node.kind === 'conditional' ||
      (node.kind === 'group' && node.atomic) ||
      (node.kind === 'repeat' && node.mode === 'possessive'),
  );
}

/** The source of a JavaScript regex, for the `u` flag alone, that matches where a translatable tree does. */
export function translate(node: Node, reach: Reach): string {
  switch (node.kind) {
    case 'character':
      return classSource(node.set(reach));
    case 'sequence':
      return node.items.map((item) => translate(item, reach)).join('');
    case 'alternation':
      return `(?:${node.options.map((option) => translate(option, reach)).join('|')})`;
    case 'group':
      return translate(node.body, reach);
    case 'repeat': {
      const counts = `{${node.min},${node.max === Infinity ? '' : node.max}}`;
      return `(?:${translate(node.body, reach)})${counts}${node.mode === 'lazy' ? '?' : ''}`;
    }
    case 'look':
      return `(?${node.behind ? '<' : ''}${node.negative ? '!' : '='}${translate(node.body, reach)})`;
    case 'anchor':
      // V8 tries a pattern that starts with ^ at one position only.
      return node.name === 'text-start' ? '^' : translate(node.meaning, reach);
    default:
      throw new Error(`a ${node.kind} has no JavaScript form`);
  }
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
