import { type Fix, insertion, printable, replaceFix } from '../../system/index.ts';
import type { Mistake } from './mistake.ts';
import { pathTo, type Scalar, type SpecNode } from './nodes.ts';
import { quoteScalar } from './scalar-text.ts';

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
