import type { PackFolder } from '../packs/index.ts';
import type { HookEvent } from './event.ts';
import type { HookContext } from './rule.ts';

/** For a person who wonders why the project's packs did not let an event through. */
export function noticesOfLeftOut(event: HookEvent, copies: readonly Pick<HookContext, 'packs'>[]): string[] {
  const folders: PackFolder[] = event.shell ? ['allow'] : event.message ? ['locale', 'evidence', 'runners'] : [];
  return noticesOfLeftOutIn(folders, copies);
}

export function noticesOfLeftOutIn(
  folders: readonly PackFolder[],
  copies: readonly Pick<HookContext, 'packs'>[],
): string[] {
  const entries = copies.flatMap(({ packs }) => folders.flatMap((folder) => packs.leftOut(folder)));
  return Array.from(
    new Set(entries.map(({ file, section }) => (section ? `[${section}] of ${file}` : file))),
    (what) =>
      `The hook that is installed for the user leaves out ${what}: it takes from a project only what makes it stricter.`,
  );
}
