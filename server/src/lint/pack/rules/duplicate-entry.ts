import { groupsOf, meaningOf, removalOf } from '../entry-groups.ts';
import { packRule } from '../linted-pack.ts';

export const duplicateEntry = packRule('duplicate-entry', 'warning', function* (pack) {
  for (const { entries } of groupsOf(pack)) {
    const firstLines = new Map<string, number>();
    for (const entry of entries) {
      const meaning = meaningOf(entry);
      const line = firstLines.get(meaning);
      if (line === undefined) {
        firstLines.set(meaning, entry.line);
      } else {
        const message = `This entry repeats line ${line}, so it adds nothing. Remove it.`;
        yield { span: { start: entry.start, end: entry.end }, message, fixes: [removalOf(entry, pack)] };
      }
    }
  }
});
