import { join } from 'node:path';
import { entriesByHeader, isFlat, sectionOf } from '../../../packs/index.ts';
import { userInstallFolder } from '../../../system/index.ts';
import { packRule } from '../linted-pack.ts';

export const entryNotLoaded = packRule('entry-not-loaded', 'warning', ({ syntax, folder, hook }) => {
  if (!hook.restrictOnly) return [];
  const message = (what: string) =>
    `The hook leaves out ${what}. It is installed for the user, and then takes from a project only what makes it ` +
    `stricter. Move ${what} to a pack in ${join(userInstallFolder(hook.env), 'packs', folder)}, or install the hook ` +
    'for the project instead.';
  return [...entriesByHeader(syntax)].flatMap(([header, entries]) => {
    const section = sectionOf(folder, header?.text);
    if (!section || section.restricts || entries.length === 0) return [];
    const [pieces, what] = header && !isFlat(folder) ? [[header], 'this section'] : [entries, 'this entry'];
    return pieces.map(({ start, end }) => ({ span: { start, end }, message: message(what) }));
  });
});
