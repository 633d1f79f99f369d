import { annotationsOf, LOOK_KINDS, lookKindOf } from '../../../packs/index.ts';
import { lineAt, listOf, nearestName, quote, replaceFix } from '../../../system/index.ts';
import type { RuleReport } from '../../finding.ts';
import { packRule } from '../linted-pack.ts';

export const unknownLook = packRule('unknown-look', 'warning', ({ syntax, folder, source }) =>
  syntax.entries.flatMap((entry) =>
    annotationsOf(entry, 'look').flatMap(({ text, start, end }, index): RuleReport | [] => {
      const span = lineAt(source.text, start);
      if (folder !== 'destructive')
        return { span, message: '"# look" has an effect only in a pack under destructive/.' };
      if (index > 0) return { span, message: 'An entry has one look, so this one has no effect.' };
      if (lookKindOf(text)) return [];
      const nearest = nearestName(text, LOOK_KINDS);
      return {
        span,
        message: `There is no look named ${quote(text)}, so this entry always asks. Use ${listOf(LOOK_KINDS, 'or')}.`,
        fixes: nearest ? [replaceFix(`Change to ${nearest}`, { start, end }, nearest)] : [],
      };
    }),
  ),
);
