import type { Mistake } from './mistake.ts';
import { pathTo, type SpecNode } from './nodes.ts';

/** The start of a line up to its value, in which every space belongs to YAML. */
const LAYOUT = /^[ \u00a0-]*\w+:[ \u00a0]?/gm;

/** Text copied from a web page can be indented with no-break spaces, which look the same and which YAML takes as text. */
export function findNoBreakSpaces(text: string, tree: SpecNode): Mistake | undefined {
  if (!text.includes('\u00a0')) return undefined;
  const edits = Array.from(text.matchAll(LAYOUT))
    .filter(({ 0: layout, index }) => layout.includes('\u00a0') && !isInText(tree, index + layout.length - 1))
    .map(({ 0: layout, index }) => ({
      span: { start: index, end: index + layout.length },
      text: layout.replaceAll('\u00a0', ' '),
    }));
  const [first] = edits;
  if (first === undefined) return undefined;
  const start = text.indexOf('\u00a0', first.span.start);
  return {
    code: 'yaml-syntax',
    span: { start, end: start + 1 },
    message: 'This is a no-break space, which YAML takes for part of a key. Use ordinary spaces.',
    fixes: [{ title: 'Use ordinary spaces on every line', edits }],
  };
}

function isInText(tree: SpecNode, offset: number): boolean {
  const node = pathTo(tree, offset).at(-1)?.node;
  return node?.kind === 'scalar' && node.style !== 'plain' && node.span.start < offset - 1;
}
