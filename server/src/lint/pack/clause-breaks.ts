import { guessTexts, walk } from '../../pattern/index.ts';
import type { Span } from '../../system/index.ts';
import { bundledVocabulary, entryTestOf } from './entry-test.ts';
import type { ValidRegex } from './regex-rule.ts';

/** The mark or conjunction that keeps an entry of a per-clause section from ever seeing a whole match. */
export function clauseBreakIn(regex: ValidRegex): Span | undefined {
  if (!regex.section?.perClause) return undefined;
  const suspect = markIn(regex) ?? conjunctionIn(regex.text);
  if (!suspect) return undefined;
  const isCut = (text: string) => /[.!?;](?: |$)/.test(text) || conjunctionIn(text) !== undefined;
  const texts = guessTexts(regex.pattern.tree, 20);
  const fires = entryTestOf(regex.entry, regex.section);
  return texts.length > 0 && texts.every((text) => isCut(text) && !fires?.(text)) ? suspect : undefined;
}

/** The `!` of `(?!` has a finding of its own. */
export function opensLookaround(text: string, offset: number): boolean {
  return text.endsWith('(?', offset) || text.endsWith('(?<', offset);
}

function markIn({ pattern, text }: ValidRegex): Span | undefined {
  const isMark = (source: string) => /^(?:[!;]|\\[.?!]|\[[.!?;]+\])$/.test(source);
  const mark = walk(pattern.tree).find(
    ({ kind, start, end }) => kind === 'character' && isMark(text.slice(start, end)) && !opensLookaround(text, start),
  );
  return mark && { start: mark.start, end: mark.end };
}

/** A clause loses only the first word of such a phrase. */
function conjunctionIn(text: string): Span | undefined {
  const hit = bundledVocabulary().section('clause_break').find(text);
  return hit && { start: hit.start, end: hit.start + hit.text.search(/ |$/) };
}
