import { isFlat, sectionNamesOf } from '../../../packs/index.ts';
import { packRule } from '../linted-pack.ts';

export const entryOutsideSection = packRule('entry-outside-section', 'warning', ({ syntax, folder }) => {
  if (isFlat(folder)) return [];
  const message = `This entry stands above the first header, so no rule reads it. Put it under one, such as [${sectionNamesOf(folder)[0] ?? ''}].`;
  return syntax.entries.filter(({ header }) => !header).map(({ start, end }) => ({ span: { start, end }, message }));
});
