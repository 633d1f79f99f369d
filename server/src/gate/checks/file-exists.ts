import { readdir } from 'node:fs/promises';
import { quote } from '../../system/index.ts';
import type { Evaluation } from '../result.ts';
import type { FileExistsCheck } from '../spec/check.ts';
import { decided, type CheckContext } from './setting.ts';
import { lookUp } from './target.ts';

export async function evaluateFileExists(check: FileExistsCheck, { root }: CheckContext): Promise<Evaluation> {
  const { path, stats } = await lookUp(root, check.path);
  const name = quote(check.path);
  if (!stats) return decided(false, `${name} does not exist`, { path, exists: false });
  if (!check.nonEmpty) return decided(true, `${name} exists`, { path, exists: true });

  const filled = (stats.isDirectory() ? (await readdir(path)).length : stats.size) > 0;
  const detail = filled ? `${name} exists and is not empty` : `${name} is empty`;
  return decided(filled, detail, { path, exists: true, non_empty: filled });
}
