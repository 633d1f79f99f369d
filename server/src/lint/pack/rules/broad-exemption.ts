import { basename } from 'node:path';
import { whyTooBroad } from '../../../guard/index.ts';
import { meaningOf } from '../entry-groups.ts';
import { packsWithOnly } from '../entry-test.ts';
import { packRule, sectionOfEntry } from '../linted-pack.ts';

export const broadExemption = packRule('broad-exemption', 'warning', function* (pack) {
  if (pack.folder !== 'allow') return;
  const file = basename(pack.source.path);
  for (const written of pack.syntax.entries) {
    const message = pack.prove(`breadth ${file} ${meaningOf(written)}`, () => {
      const section = sectionOfEntry(pack, written);
      const allow = section && packsWithOnly(written, section, { file })?.allow();
      const entry = allow?.entries[0];
      return (entry && whyTooBroad(entry, allow)) ?? '';
    });
    if (message) yield { span: { start: written.start, end: written.end }, message };
  }
});
