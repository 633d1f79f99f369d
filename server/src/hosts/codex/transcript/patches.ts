// The entries of a patch, oldest first.
import type { TranscriptEntry } from '../../../hook/index.ts';
import { asObject, asString, shellWord } from '../../../system/index.ts';
import { type PatchedFile, readPatch, replacementsInHunks } from '../../patch.ts';
import type { PatchEnd } from './ends.ts';

export type Origin = Pick<TranscriptEntry, 'time' | 'cwd'>;

export function entriesOfPatch(patch: string, failed: boolean, origin: Origin): TranscriptEntry[] {
  return readPatch(patch).flatMap((file) => entriesOfFile(file, failed, origin));
}

export function entriesOfPatchEnd({ changes, failed }: PatchEnd, origin: Origin): TranscriptEntry[] {
  return Object.entries(changes).flatMap(([path, value]) => {
    const { type, content, unified_diff: diff, move_path: movedTo } = asObject(value);
    const action = type === 'add' ? 'Add' : type === 'delete' ? 'Delete' : 'Update';
    const replacements =
      action === 'Add' ? [{ before: '', after: asString(content) ?? '' }] : replacementsInHunks(asString(diff) ?? '');
    return entriesOfFile({ action, path, movedTo: asString(movedTo), replacements }, failed, origin);
  });
}

function entriesOfFile(file: PatchedFile, failed: boolean, origin: Origin): TranscriptEntry[] {
  const { action, path, movedTo, replacements } = file;
  if (failed) return [{ ...origin, kind: 'failed-edit', path }];
  if (action === 'Delete') return [asCommand(['rm', path], origin)];
  if (action === 'Add') {
    const rewrite = () => ({ before: '', after: replacements[0]?.after ?? '' });
    return [{ ...origin, kind: 'edit', path, replacements: [], rewrite }];
  }
  const edit = { ...origin, kind: 'edit', path: movedTo ?? path, replacements } as const;
  return movedTo ? [asCommand(['mv', path, movedTo], origin), edit] : [edit];
}

/** The ledger knows a removal or a move by the command that makes it. */
function asCommand(words: readonly string[], origin: Origin): TranscriptEntry {
  const result = () => ({ ending: 'exited', exitCode: 0, output: '' }) as const;
  const command = words.map(shellWord).join(' ');
  return { ...origin, kind: 'shell', command, dialect: 'posix', result, laterReadsOf: () => [] };
}
