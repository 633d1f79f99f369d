// The `*** Begin Patch` format, in which GPT models write files under Codex, Copilot and OpenCode.
import type { TextReplacement } from '../tools/index.ts';

export interface PatchedFile {
  readonly action: 'Add' | 'Update' | 'Delete';
  /** As written: relative or absolute. */
  readonly path: string;
  readonly movedTo: string | undefined;
  /** One for each hunk, with its context. A new file has one, whose `after` is its content. */
  readonly replacements: TextReplacement[];
}

// The clients trim a header's line before they read it.
const FILE_HEADER = /^[^\S\n]*\*\*\* (Add|Update|Delete) File:(.*)$/gm;
const MOVE = /^[^\S\n]*\*\*\* Move to:(.*)$/m;

export function readPatch(patch: string): PatchedFile[] {
  return filesIn(patch).map(({ hunks, ...file }) => ({ ...file, replacements: replacementsInHunks(hunks) }));
}

/** Every path that a patch writes, deletes or moves. It runs before each such tool call, so it reads no hunk. */
export function patchedPaths(patch: string): string[] {
  return filesIn(patch).flatMap(({ path, movedTo }) => (movedTo ? [path, movedTo] : [path]));
}

function filesIn(patch: string) {
  const headers = [...patch.matchAll(FILE_HEADER)];
  return headers.map(({ 0: header, 1: action, 2: path = '', index }, at) => {
    const hunks = patch.slice(index + header.length, headers[at + 1]?.index);
    return {
      action: action as PatchedFile['action'],
      path: path.trim(),
      movedTo: MOVE.exec(hunks)?.[1]?.trim(),
      hunks,
    };
  });
}

/** Reads the hunks of one file, in this format or in a unified diff without its header. */
export function replacementsInHunks(hunks: string): TextReplacement[] {
  return hunks.split(/^@@.*$/m).flatMap((hunk) => {
    const lines = hunk.split(/\r?\n/);
    const side = (sign: string) =>
      lines
        .filter((line) => line.startsWith(sign) || line.startsWith(' '))
        .map((line) => line.slice(1))
        .join('\n');
    const [before, after] = [side('-'), side('+')];
    return before === after ? [] : { before, after };
  });
}
