import { lstatSync, readdirSync, rmdirSync } from 'node:fs';
import { structuredPatch } from 'diff';
import type { InstallTarget, Scope } from '../hosts/index.ts';
import { makeFolder, readIfPresent, replaceFiles, UserError, writing } from '../system/index.ts';

/** Everything that an install or an uninstall would do, worked out before anything is written. */
export interface Plan {
  readonly scope: Scope;
  /** One for each agent that was named. */
  readonly targets: readonly InstallTarget[];
  /** In the order to make them: at no point do the settings name a hook that is not there. */
  readonly changes: readonly PlannedChange[];
  readonly foldersToCreate?: readonly string[];
  readonly foldersToRemoveIfEmpty?: readonly string[];
  /** What the user should know before agreeing. */
  readonly notes: readonly string[];
}

export interface PlannedChange {
  readonly path: string;
  /** Absent for a new file. */
  readonly before?: string;
  /** Absent for a file to delete. */
  readonly after?: string;
  /** One of our own files, whose text is not worth showing. */
  readonly generated: boolean;
}

/** The change that makes a file hold `after`: none if it already does. */
export function changeTo(path: string, after: string | undefined, { generated = false } = {}): PlannedChange[] {
  const before = readIfPresent(path);
  return before === after ? [] : [{ path, before, after, generated }];
}

/** Carries out a plan. If one of its files cannot be written, none is changed. */
export function applyPlan({ changes, foldersToCreate = [], foldersToRemoveIfEmpty = [] }: Plan): void {
  const stale = changes.find(({ path, before }) => readIfPresent(path) !== before);
  if (stale) throw new UserError(`${stale.path} has changed since the plan was made. Nothing was written; try again.`);

  for (const folder of foldersToCreate) writing(folder, () => makeFolder(folder));
  replaceFiles(changes.map(({ path, after }) => ({ path, text: after })));
  for (const folder of foldersToRemoveIfEmpty) {
    const isEmptyFolder =
      lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && readdirSync(folder).length === 0;
    if (isEmptyFolder) writing(folder, () => rmdirSync(folder));
  }
}

/** A change as the hunks of a unified diff, line by line. There are none for our own programs. */
export function hunksOf({ path, before = '', after = '', generated }: PlannedChange): string[][] {
  if (generated) return [];
  const { hunks } = structuredPatch(path, path, before, after, '', '', { context: 3, stripTrailingCr: true });
  return hunks.map(({ lines }) => lines.filter((line) => !line.startsWith('\\')));
}
