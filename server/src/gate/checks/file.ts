import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { parsePattern, SearchTimeout } from '../../pattern/index.ts';
import { errorCode, LIMITS, MEGABYTE, NotText, quote } from '../../system/index.ts';
import type { Evaluation } from '../result.ts';
import type { FileContainsCheck, FileExistsCheck } from '../spec/check.ts';
import { type CheckContext, decided, unverified } from './evaluation.ts';
import { findLiteral, findRegex } from './file-search.ts';

interface CheckedPath {
  /** Absolute, with links resolved where it exists. */
  readonly path: string;
  /** Undefined when nothing is there, or a link that leads nowhere. */
  readonly stats?: Stats;
}

export async function evaluateFileExists(check: FileExistsCheck, { root }: CheckContext): Promise<Evaluation> {
  const { path, stats } = await lookUp(root, check.path);
  const name = quote(check.path);
  if (!stats) return decided(false, `${name} does not exist`, { path, exists: false });
  if (!check.nonEmpty) return decided(true, `${name} exists`, { path, exists: true });

  const filled = (stats.isDirectory() ? (await readdir(path)).length : stats.size) > 0;
  const detail = filled ? `${name} exists and is not empty` : `${name} is empty`;
  return decided(filled, detail, { path, exists: true, non_empty: filled });
}

export async function evaluateFileContains(
  check: FileContainsCheck,
  { root, signal }: CheckContext,
): Promise<Evaluation> {
  const { path, stats } = await lookUp(root, check.path);
  const name = quote(check.path);
  if (!stats) return unverified(`${name} does not exist, so it cannot be searched`);
  if (!stats.isFile()) return unverified(`${name} is not a regular file, so it cannot be searched`);
  if (isRegex(check) && stats.size > LIMITS.regexSearchedBytes) {
    return unverified(`${name} is larger than the limit of ${LIMITS.regexSearchedBytes / MEGABYTE} MB for a regex`);
  }

  let line: number | undefined;
  try {
    line = await lineOfMatch(check, path, signal);
  } catch (error) {
    if (error instanceof SearchTimeout) return unverified(`${error.message}; simplify the regex`);
    if (error instanceof NotText) return unverified(`${name} cannot be searched: it is ${error.message}`);
    throw error;
  }
  const matched = line !== undefined;
  const sought = isRegex(check) ? `a match for ${quote(check.text)}` : quote(check.text);
  const detail = line === undefined ? `${name} does not contain ${sought}` : `${name} has ${sought} on line ${line}`;
  return decided(matched !== check.key.startsWith('not_'), detail, { path, [check.key]: check.text, matched });
}

function isRegex({ key }: FileContainsCheck): boolean {
  return key === 'regex' || key === 'not_regex';
}

async function lineOfMatch(check: FileContainsCheck, path: string, signal?: AbortSignal): Promise<number | undefined> {
  const { key, text } = check;
  if (!isRegex(check)) return findLiteral(text, { path, signal, keepCarriageReturns: text.includes('\r') });

  const pattern = parsePattern(text, 'python');
  if ('problem' in pattern) throw new Error(`the regex of ${quote(check.name)} is invalid: ${pattern.problem}`);
  const line = await findRegex(pattern, { path, signal, keepCarriageReturns: false });
  // A check that forbids carriage returns would otherwise never see one.
  const forbidsCarriageReturn = key === 'not_regex' && /\r|\\(r|x0[dD]|015)/.test(text);
  if (line !== undefined || !forbidsCarriageReturn) return line;
  return findRegex(pattern, { path, signal, keepCarriageReturns: true });
}

/** What a file check's `path` names. */
async function lookUp(root: string, written: string): Promise<CheckedPath> {
  const path = resolve(root, written);
  try {
    return { path: await realpath(path), stats: await stat(path) };
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ELOOP'].includes(errorCode(error) ?? '')) return { path };
    throw error;
  }
}
