import type { LintRule } from '../../finding.ts';
import type { Prove } from '../../linter.ts';
import { findCovered } from '../coverage.ts';
import { groupsOf, removalOf } from '../entry-groups.ts';
import type { LintedPack } from '../subject.ts';
import { meaningOf } from './duplicate-entry.ts';

export const coveredEntry: LintRule<LintedPack & { readonly prove: Prove }> = {
  code: 'covered-entry',
  severity: 'warning',
  *check(pack) {
    for (const { section, entries } of groupsOf(pack)) {
      const meanings = entries.map(meaningOf);
      const pairs = pack.prove(`coverage ${section.name} ${meanings.join('\0')}`, () => findCovered(entries, section));
      for (const [narrow, wide] of pairs ?? []) {
        const [entry, cover] = [entries[narrow], entries[wide]];
        if (!entry || !cover || meanings[narrow] === meanings[wide]) continue;
        yield {
          span: { start: entry.start, end: entry.end },
          message: `Line ${cover.line} already matches every text that this entry does, so it adds nothing. Remove it, or narrow that line.`,
          fixes: [removalOf(entry, pack)],
        };
      }
    }
  },
};
