import { isFlat, isUnclosedHeader, sectionNamesOf, type WrittenEntry } from '../../../packs/index.ts';
import { replaceFix } from '../../../system/index.ts';
import { type LintedPack, packRule } from '../linted-pack.ts';

const NEAR_HEADER = /^([[({<]*) *([\w-]+) *([\])}>:]*)(?:(?<=\]) +(.+))?$/;

export const malformedHeader = packRule('malformed-header', 'error', (pack) =>
  pack.syntax.entries.flatMap((entry) => {
    const meant = headerMeantBy(entry, pack);
    if (!meant) return [];
    const span = { start: entry.start, end: entry.end };
    const header = `[${meant.name}]`;
    const fault = isUnclosedHeader(entry)
      ? 'This header lacks its closing ]'
      : 'A header is a name in brackets, alone on its line';
    const effect = isFlat(pack.folder)
      ? ''
      : ' As it stands it opens no section, so the entries below are not in that one.';
    return {
      span,
      message: `${fault}.${effect} Write ${header}.`,
      fixes: [replaceFix(`Change to ${header}`, span, meant.rest ? `${header}\n${meant.rest}` : header)],
    };
  }),
);

/** The section that a line was meant to open, though it reads as an entry, and what follows the name on that line. */
export function headerMeantBy(
  entry: WrittenEntry,
  { folder }: LintedPack,
): { name: string; rest?: string } | undefined {
  const [, opener = '', name, closer = '', rest] = NEAR_HEADER.exec(entry.text) ?? [];
  if (name === undefined) return undefined;
  // Without a square bracket, "citation" and "(cloud)" are sound entries.
  const isMarked = opener.includes('[') || closer.includes(']') || name.includes('_');
  return isUnclosedHeader(entry) || (isMarked && sectionNamesOf(folder).includes(name)) ? { name, rest } : undefined;
}
