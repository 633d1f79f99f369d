import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asArray, asObject, asString, readJsonFile } from '../../../system/index.ts';
import type { InstallTarget } from './target.ts';

/** What an install displaced in a settings file. Most installs only add, and keep no such record. */
export interface Undo {
  /** The text of what was empty until we filled it, by place: `` for the whole file, `hooks`, or `hooks.Stop`. */
  readonly empties: Readonly<Partial<Record<string, string>>>;
  /** In the order in which they were taken out. */
  readonly replaced: readonly ReplacedEntry[];
}

export interface ReplacedEntry {
  readonly event: string;
  readonly groupIndex: number;
  /** Its place in a group that it shared. Without it, `text` is a whole group. */
  readonly index?: number;
  readonly matcher?: string;
  readonly text: string;
}

export function undoPath({ scope, folder }: InstallTarget): string {
  return join(folder, scope === 'local' ? 'undo.local.json' : 'undo.json');
}

export function readUndo(target: InstallTarget): Undo {
  const { empties, replaced } = existsSync(undoPath(target)) ? readJsonFile(undoPath(target)).value : {};
  return {
    empties: Object.fromEntries(Object.entries(asObject(empties)).map(([place, text]) => [place, asString(text)])),
    replaced: asArray(replaced).filter(isReplacedEntry),
  };
}

/** The record as a file, or `undefined` if there is nothing to record. */
export function undoText(undo: Undo): string | undefined {
  const isEmpty = Object.keys(undo.empties).length === 0 && undo.replaced.length === 0;
  return isEmpty ? undefined : `${JSON.stringify(undo, null, 2)}\n`;
}

function isReplacedEntry(value: unknown): value is ReplacedEntry {
  const { event, groupIndex, text } = asObject(value);
  return typeof event === 'string' && typeof groupIndex === 'number' && typeof text === 'string';
}
