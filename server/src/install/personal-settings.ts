// Local settings name the hook by its path on this machine, so git must ignore them as it does the hook.
import { basename, dirname, join } from 'node:path';
import type { InstallTarget } from '../hosts/index.ts';
import { lineBreakOf, readIfPresent } from '../system/index.ts';
import { changeTo, type PlannedChange } from './plan.ts';

const IGNORE_FILE = '.gitignore';
const HEADING = '# Added by Truthgate, which is installed here for one user.';

/** Adds them to the .gitignore beside them. One that is made for this ignores itself too. */
export function planIgnoringSettings({ scope, settingsPath }: InstallTarget): PlannedChange[] {
  if (scope !== 'local') return [];
  const name = basename(settingsPath);
  const path = join(dirname(settingsPath), IGNORE_FILE);
  const saved = readIfPresent(path);
  if (saved === undefined) return changeTo(path, linesFor([name, IGNORE_FILE], '\n'));
  if (saved.split('\n').some((line) => [name, `/${name}`].includes(line.trim()))) return [];
  // At the top they need no line break after the user's last line, and the user's own lines overrule them.
  return changeTo(
    path,
    saved.replace(/^\ufeff?/, (bom) => bom + linesFor([name], lineBreakOf(saved))),
  );
}

/** For settings that an uninstall deletes. Those that stay may hold secrets by now, and stay ignored. */
export function planUnignoringSettings({ scope, settingsPath }: InstallTarget): PlannedChange[] {
  const name = basename(settingsPath);
  const path = join(dirname(settingsPath), IGNORE_FILE);
  const saved = scope === 'local' ? readIfPresent(path) : undefined;
  if (saved === undefined) return [];
  const whole = linesFor([name, IGNORE_FILE], lineBreakOf(saved));
  const part = linesFor([name], lineBreakOf(saved));
  return changeTo(path, saved === whole ? undefined : saved.replace(saved.includes(whole) ? whole : part, ''));
}

function linesFor(names: readonly string[], lineBreak: string): string {
  return [HEADING, ...names.map((name) => `/${name}`), ''].join(lineBreak);
}
