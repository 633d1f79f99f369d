import { type Fix, insertion, printable, quote, replaceFix } from '../../system/index.ts';
import { fixOf, removeEntry } from './entry-edits.ts';
import type { Mistake } from './mistake.ts';
import { type Mapping, type MappingEntry, pathTo, type Scalar, type SpecNode } from './nodes.ts';
import { quoteScalar } from './scalar-text.ts';

/** The start of a line up to its value, in which every space belongs to YAML. */
const LAYOUT = /^[ \u00a0-]*\w+:[ \u00a0]?/gm;

/** One mistake for each double-quoted value that holds an escape which YAML lacks, such as `\d`. */
export function explainBadEscapes(text: string, tree: SpecNode, offsets: readonly number[]): Mistake[] {
  const groups = new Map<number, { scalar?: Scalar; key?: string; offsets: number[] }>();
  for (const offset of offsets) {
    const { node, entry } = pathTo(tree, offset).at(-1) ?? {};
    const scalar = node?.kind === 'scalar' && node.style === 'double' ? node : undefined;
    const start = scalar?.span.start ?? offset;
    const group = groups.get(start) ?? { scalar, key: entry?.key, offsets: [] };
    group.offsets.push(offset);
    groups.set(start, group);
  }
  return Array.from(groups.values(), ({ scalar, key, offsets: inScalar }) => {
    const start = inScalar[0] ?? 0;
    const doubling = { title: 'Double the backslashes', edits: inScalar.map((offset) => insertion(offset, '\\')) };
    const requoting = scalar && singleQuoting(scalar, key?.endsWith('regex') === true);
    return {
      code: 'yaml-syntax',
      span: { start, end: start + 2 },
      message:
        `In double quotes a backslash starts a YAML escape, and YAML has no ${printable(text.slice(start, start + 2))}. ` +
        'Use single quotes, which keep backslashes as they are.',
      fixes: requoting ? [requoting] : [doubling],
    };
  });
}

/** Keeps each backslash as it was typed. A regex reads `\n` and `\t` as YAML would; other text does not. */
export function singleQuoting({ source, span }: Scalar, isRegex: boolean): Fix | undefined {
  const typed = source.slice(1, -1);
  const losesMeaning = !isRegex && /\\[nrtu]/.test(typed.replaceAll('\\\\', '')) && !/^[a-z]:\\/i.test(typed);
  if (losesMeaning || /[\r\n]/.test(typed) || !source.endsWith('"')) return undefined;
  return replaceFix('Use single quotes', span, quoteScalar(typed.replace(/\\([\\"'/])/g, '$1')));
}

/** `duplicates` are the entries of `mapping` that repeat an earlier key. */
export function explainDuplicateKeys(text: string, mapping: Mapping, duplicates: readonly MappingEntry[]): Mistake[] {
  const [first] = duplicates;
  // A second name starts a check that lacks its dash, and explains the duplicates after it.
  if (first?.key === 'name' && first.span.end < mapping.span.end && text.startsWith('  ', first.span.start - 2)) {
    const dash = { start: first.span.start - 2, end: first.span.start };
    const message = '"name" is given twice, so one check would be lost. To start another check, put "- " before it.';
    const fixes = mapping.flow ? [] : [replaceFix('Start another check here', dash, '- ')];
    return [{ code: 'yaml-syntax', span: first.keySpan, message, fixes }];
  }
  return duplicates.map((entry) => ({
    code: 'yaml-syntax',
    span: entry.keySpan,
    message: `${quote(entry.key)} is given twice, so one value would be lost. Remove one of the two.`,
    fixes: entry.value.kind === 'scalar' ? fixOf('Remove this one', removeEntry(text, mapping, entry)) : [],
  }));
}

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
