// The entries of a patch, last first.
import type { TranscriptEntry } from '../../../hook/index.ts';
import { asObject, asString } from '../../../system/index.ts';
import { type PatchedFile, readPatch, replacementsInHunks } from '../../patch.ts';
import { fileCommand } from '../../transcripts/item-entries.ts';
import type { PatchEnd } from './ends.ts';
import type { LaterRecords } from './later.ts';

export function entriesOfPatch(patch: string, failed: boolean, time: string, later: LaterRecords): TranscriptEntry[] {
  return readPatch(patch)
    .reverse()
    .flatMap((file) => entriesOfFile(file, failed, time, later));
}

export function entriesOfPatchEnd({ changes, failed }: PatchEnd, time: string, later: LaterRecords): TranscriptEntry[] {
  return Object.entries(changes)
    .reverse()
    .flatMap(([path, value]) => {
      const { type, content, unified_diff: diff, move_path: movedTo } = asObject(value);
      const action = type === 'add' ? 'Add' : type === 'delete' ? 'Delete' : 'Update';
      const text = asString(content) ?? '';
      const whole = action === 'Add' ? { before: '', after: text } : { before: text, after: '' };
      const replacements = action === 'Update' ? replacementsInHunks(asString(diff) ?? '') : [whole];
      return entriesOfFile({ action, path, movedTo: asString(movedTo), replacements }, failed, time, later);
    });
}

function entriesOfFile(file: PatchedFile, failed: boolean, time: string, { added }: LaterRecords): TranscriptEntry[] {
  const { action, path, movedTo, replacements } = file;
  if (failed) return [{ kind: 'failed-edit', path, time, cwd: '' }];
  const edit = { kind: 'edit', path: movedTo ?? path, replacements, time, cwd: '' } as const;
  if (action === 'Update') return movedTo ? [edit, fileCommand(['mv', path, movedTo], { time, cwd: '' })] : [edit];
  if (action === 'Add') {
    const rewrite = { before: '', after: replacements[0]?.after ?? '' };
    added.set(path, rewrite);
    return [{ ...edit, replacements: [], rewrite: () => rewrite }];
  }
  // To delete a file and then add it is how a model rewrites it, which is one edit.
  const rewrite = added.get(path);
  if (!rewrite) return [fileCommand(['rm', path], { time, cwd: '' })];
  rewrite.before = replacements[0]?.before;
  added.delete(path);
  return [];
}
