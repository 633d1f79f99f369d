import { readlinkSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { kindOfPath } from '../../system/file-kinds.ts';
import { isWithin } from '../../system/paths.ts';

/** The real project and its copy, as absolute paths with links resolved. */
export interface Roots {
  readonly real: string;
  readonly copy: string;
}

export const NOWHERE = 'truthgate-dangling';

/** Makes a link at `to` that stands for the one at `from`, and that never leads into the real project. */
export function copyLink(from: string, to: string, roots: Roots): void {
  const written = resolve(dirname(from), readlinkSync(from));
  const folder = realPathOf(dirname(written));
  // A link to a link of the project stays one, so that git sees no change.
  const hop = folder && join(folder, basename(written));
  linkTo(hop && isWithin(roots.real, hop) ? hop : realPathOf(from), to, roots);
}

/** Links to a real path, or to its counterpart in the copy. A folder above the project would lead back into it. */
export function linkTo(target: string | undefined, link: string, { real, copy }: Roots): void {
  if (target === undefined || (target !== real && isWithin(target, real))) {
    symlinkSync(NOWHERE, link);
    return;
  }
  const inCopy = isWithin(real, target) && (relative(dirname(link), join(copy, relative(real, target))) || '.');
  // Only a junction can be made on Windows without privileges. Other systems ignore the type.
  symlinkSync(inCopy || target, link, isFolder(target) ? 'junction' : 'file');
}

/** Undefined for a path that is missing, or for a link that dangles or loops. */
export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return kindOfPath(path) === 'folder';
}

/** A text with each mention of the real project changed into one of the copy. */
export function repoint(text: string, { real, copy }: Roots): string {
  return text.replace(mentionOf(real), () => copy);
}

export function mentions(text: string, root: string): boolean {
  return mentionOf(root).test(text);
}

/** `/app` is not mentioned by `/application` or by `src/app`. */
function mentionOf(root: string): RegExp {
  return new RegExp(`(?<![\\w.)}-])${root.replace(/[\\^$.|?*+()[\]{}]/g, '\\$&')}(?![\\w.-])`, 'g');
}
