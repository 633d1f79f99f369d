import { isFlat, sectionNamesOf } from '../../../packs/index.ts';
import { packRule } from '../linted-pack.ts';
import { headerMeantBy } from './malformed-header.ts';

export const entryOutsideSection = packRule('entry-outside-section', 'warning', (pack) => {
  const { syntax, folder } = pack;
  if (isFlat(folder)) return [];
  const message = `This entry stands above the first header, so no rule reads it. Put it under one, such as [${sectionNamesOf(folder)[0] ?? ''}].`;
  const outside = syntax.entries.filter(({ header }) => !header);
  const header = outside.findIndex((entry) => headerMeantBy(entry, pack));
  return outside.slice(0, header < 0 ? undefined : header).map(({ start, end }) => ({ span: { start, end }, message }));
});
