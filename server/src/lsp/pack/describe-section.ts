import type { Boundary, Section } from '../../packs/index.ts';

const BOUNDARIES: Record<Boundary, string> = {
  letters: 'A match needs a character that is no letter, or an edge, on each side.',
  anywhere: 'A match may be anywhere, even inside a word.',
  'line-start': 'A match must start a line, after any Markdown or quotation marks.',
  'command-start': 'A match must start the command, and end where one of its words does.',
};

/** Markdown: which rule reads a section, and how. */
export function describeSection({ rule, summary, boundary, perClause }: Section): string {
  const clauses = perClause ? ' Entries see one clause at a time, without code, quotations or questions.' : '';
  return `Read by the **${rule}** rule. ${summary}\n\n${BOUNDARIES[boundary]}${clauses} Case is ignored.`;
}
