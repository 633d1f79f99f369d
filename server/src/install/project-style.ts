// What an install writes must pass the project's formatter. Its options may be code, which we do not run, so they are
// read off a JSON file that it has formatted.
import { extname, join } from 'node:path';
import { indentUnitOf, LIMITS, lineBreakOf, listFolder, tryTextFile } from '../system/index.ts';
import type { PlannedChange } from './plan.ts';

/** Package managers write these in their own way, so a project may exempt them from its formatter. */
const WRITTEN_BY_TOOLS = /^(?:package|composer)\b|lock|shrinkwrap/;

/** The changes with the project's indentation and line breaks, except in a user's file that has its own. */
export function inProjectStyle(changes: readonly PlannedChange[], projectFolder: string): PlannedChange[] {
  const model = formattedJsonIn(projectFolder);
  return changes
    .map((change) => ({ ...change, after: change.after && restyled(change, change.after, model) }))
    .filter(({ before, after }) => before !== after);
}

function restyled({ path, before = '', generated }: PlannedChange, text: string, model: string): string {
  const lineBreak = lineBreakOf(generated || !before.includes('\n') ? model : before);
  const withLineBreaks = text.replace(/\r?\n/g, lineBreak);
  if (['.js', '.cjs'].includes(extname(path))) return withLineBreaks;
  if (extname(path) !== '.json' || (!generated && /\n./.test(before))) return text;
  const unit = indentUnitOf(before) ?? indentUnitOf(model) ?? '  ';
  return withLineBreaks.replace(/^(?: {2})+(?=["{}[\]])/gm, (indent) => unit.repeat(indent.length / 2));
}

function formattedJsonIn(folder: string): string {
  const names = listFolder(folder)
    .map(({ name }) => name)
    .filter((name) => name.endsWith('.json') || name === '.prettierrc')
    .sort((a, b) => Number(WRITTEN_BY_TOOLS.test(a)) - Number(WRITTEN_BY_TOOLS.test(b)) || a.localeCompare(b));
  for (const name of names) {
    const text = tryTextFile(join(folder, name), LIMITS.settingsBytes) ?? '';
    if (indentUnitOf(text) !== undefined) return text;
  }
  return '';
}
