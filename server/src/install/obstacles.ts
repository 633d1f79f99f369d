import { lineOf } from './json-edit.ts';
import type { ScopeSettings } from './status.ts';

/** The setting that turns every hook off, as `path:line: cause`. The strongest scope that sets it decides. */
export function findSwitchedOff(settings: readonly ScopeSettings[]): string | undefined {
  const deciding = settings.findLast(({ file }) => typeof file?.value.disableAllHooks === 'boolean');
  if (deciding?.file?.value.disableAllHooks !== true) return undefined;
  const place = `${deciding.settingsPath}:${lineOf(deciding.file.text, ['disableAllHooks'])}`;
  return `${place}: "disableAllHooks" is true, so Claude Code runs no hook at all. Remove it.`;
}
