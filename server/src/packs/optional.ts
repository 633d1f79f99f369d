import type { PackEntry } from './entry.ts';
import type { PackFile } from './pack-file.ts';

export const RELEASE_PACK = 'review-and-release';

/** The bundled `destructive/` packs that are off until they are chosen. Their commands destroy nothing. */
export const OPTIONAL_PACKS: readonly string[] = [RELEASE_PACK];

export function isOptional({ name, root }: PackFile): boolean {
  return root === undefined && OPTIONAL_PACKS.some((pack) => name === `${pack}.txt`);
}

/** Whether the entry's command needs approval only because the team wants to be asked. */
export function destroysNothing({ bundled, file }: PackEntry): boolean {
  return bundled && OPTIONAL_PACKS.some((pack) => file === `destructive/${pack}.txt`);
}
