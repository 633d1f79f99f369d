import { existsSync } from 'node:fs';
import type { HookHandler } from '../hook/index.ts';
import { type JsonFile, readJsonFile } from '../system/index.ts';

/** A file that is not there reads as `undefined`; one that Claude Code would discard throws a UserError. */
export function readSettings(path: string): JsonFile | undefined {
  return existsSync(path) ? readJsonFile(path) : undefined;
}

/** What to take out to be rid of a handler: its whole group, if nothing else is in it. */
export function removalPath({ event, groupIndex, index, isAloneInGroup }: HookHandler): (string | number)[] {
  return isAloneInGroup ? ['hooks', event, groupIndex] : ['hooks', event, groupIndex, 'hooks', index];
}
