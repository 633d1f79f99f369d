import { quote, replaceFix } from '../../system/index.ts';
import { removeEntry } from './entry-edits.ts';
import type { Mistake } from './mistake.ts';
import type { MappingEntry, Mapping } from './nodes.ts';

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
    fixes:
      entry.value.kind === 'scalar' ? [{ title: 'Remove this one', edits: [removeEntry(text, mapping, entry)] }] : [],
  }));
}
