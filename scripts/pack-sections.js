// Writes docs/pack-sections.md from the sections that the code declares. Run it as `npm run docs`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { namedSections } from '../server/src/packs/sections/index.ts';

export const PAGE = join(import.meta.dirname, '..', 'docs', 'pack-sections.md');

export async function pageOfSections() {
  const groups = new Map();
  for (const section of namedSections()) {
    const { folder, rule, group = `for \`${rule}\`` } = section;
    const heading = `## \`${folder}/\`: ${group}\n\n${section.triedOn ?? ''}`;
    groups.set(heading, [...(groups.get(heading) ?? []), section]);
  }
  const tables = Array.from(groups, ([heading, sections]) => {
    const rows = sections.map(({ name, summary }) => `| \`${name}\` | ${summary.replaceAll('|', '\\|')} |`);
    return [heading, '', '| Section | Holds |', '| - | - |', ...rows].join('\n');
  });
  const introduction =
    'Every section of the `runners/` and `locale/` [packs](packs.md). `npm run docs` writes this page from the code.';
  const text = ['# Pack sections', introduction, ...tables].join('\n\n');
  return format(text, { ...(await resolveConfig(PAGE)), filepath: PAGE });
}

if (process.argv[1] === import.meta.filename) writeFileSync(PAGE, await pageOfSections());
