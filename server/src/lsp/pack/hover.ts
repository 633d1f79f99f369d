import type { Hover } from 'vscode-languageserver';
import { illustrate, readPackSource, sectionOfEntry } from '../../lint/index.ts';
import { type Boundary, type Section, sectionOf } from '../../packs/index.ts';
import { inlineCode, runWithin, type Span } from '../../system/index.ts';
import type { OpenDocument } from '../workspace.ts';

const BOUNDARIES: Record<Boundary, string> = {
  letters: 'A match needs a character that is no letter, or an edge, on each side.',
  anywhere: 'A match may be anywhere, even inside a word.',
  'line-start': 'A match must start a line, after any Markdown or quotation marks.',
  'command-start': 'A match must start the command, and end where one of its words does.',
};

/** The examples of an entry are left out if they take longer than `limitMs` to find. */
export function hoverInPack(document: OpenDocument, offset: number, limitMs: number): Hover | undefined {
  const pack = readPackSource(document);
  const isUnderCursor = ({ start, end }: Span) => start <= offset && offset <= end;
  const hover = (span: Span, value: string): Hover => ({
    range: document.rangeOf(span),
    contents: { kind: 'markdown', value },
  });

  const header = pack.syntax.headers.find(({ start, end }) => isUnderCursor({ start: start - 1, end: end + 1 }));
  const headed = header && sectionOf(pack.folder, header.text);
  if (header) return headed && hover(header, describeSection(headed));

  const entry = pack.syntax.entries.find(isUnderCursor);
  const section = entry && sectionOfEntry(pack, entry);
  if (!section) return undefined;
  const { matches = [], nearMiss } = runWithin(limitMs, () => illustrate(entry, section)) ?? {};
  const paragraphs = [
    matches.length > 0 && `**Matches**\n${matches.map((text) => `- ${inlineCode(text)}`).join('\n')}`,
    nearMiss !== undefined && `**Does not match** ${inlineCode(nearMiss)}`,
    `Read by the **${section.rule}** rule.`,
  ];
  return hover(entry, paragraphs.filter(Boolean).join('\n\n'));
}

/** Markdown: which rule reads a section, and how. */
export function describeSection({ folder, rule, summary, triedOn, boundary, perClause }: Section): string {
  const clauses = perClause ? ' Entries see one clause at a time, without code, quotations or questions.' : '';
  const readers = folder === 'runners' ? `the gate and the **${rule}** rule` : `the **${rule}** rule`;
  return `Read by ${readers}. ${summary}${triedOn ? ` ${triedOn}` : ''}\n\n${BOUNDARIES[boundary]}${clauses} Case is ignored.`;
}
