import type { Span } from '../../system/index.ts';

/** A block list under `checks:`, cut so that each item can be parsed by itself. */
export interface SplitList {
  readonly keyStart: number;
  readonly span: Span;
  readonly items: readonly Span[];
}

const LIST_START = /^(\ufeff?)checks:[ \t]*(?:[ \t]#.*)?\r?\n(?:[ \t]*(?:#.*)?\r?\n){0,1000}(?=( *)-\s)/m;

/** Gives nothing for any other layout, or where the indentation leaves doubt about the end of the list. */
export function splitCheckList(yaml: string): SplitList | undefined {
  const match = LIST_START.exec(yaml);
  if (match === null) return undefined;
  const [heading, bom = '', indent = ''] = match;
  const start = match.index + heading.length;
  const shallowLine = new RegExp(`(?<=\\n) {0,${indent.length}}(?![ \\r\\n#]|$)`, 'g');
  shallowLine.lastIndex = start;

  const starts: number[] = [];
  let end = yaml.length;
  for (const { index } of yaml.matchAll(shallowLine)) {
    const opening = yaml.slice(index, index + indent.length + 2);
    if (opening.trimEnd() === `${indent}-`) {
      starts.push(index);
      continue;
    }
    if (!/^\w/.test(opening)) return undefined;
    end = index;
    break;
  }
  const items = starts.map((itemStart, index) => ({ start: itemStart, end: starts[index + 1] ?? end }));
  return { keyStart: match.index + bom.length, span: { start, end }, items };
}
