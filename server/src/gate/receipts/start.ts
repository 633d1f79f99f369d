import { resolve } from 'node:path';
import { type JsonObject, UserError } from '../../system/index.ts';
import { appendReceipt, type Receipt } from './append.ts';
import { DEFAULT_LOG } from './chain.ts';
import { type SpecPlace, watchCode } from './code.ts';
import { filesOfLog } from './log-files.ts';
import type { GitAccess } from './tree.ts';

export interface ReceiptOptions {
  /** Relative to the spec's root, as `anchor` is. False writes none. */
  readonly receipt?: string | false;
  readonly anchor?: string;
  /** Files that the caller writes after the run, such as a report. They are no part of the code. */
  readonly outputs?: readonly string[];
}

export interface WrittenReceipt extends Receipt {
  readonly path: string;
}

/** To be called before the checks run. The function that it returns records the run, and the code that it was about. */
export async function startReceipt(
  spec: SpecPlace,
  options: ReceiptOptions & GitAccess,
): Promise<undefined | ((record: JsonObject) => Promise<WrittenReceipt>)> {
  const target = targetOf(spec.root, options);
  if (!target) return undefined;
  const nameCode = await watchCode(spec, ownFilesOf(spec.root, options), options);
  return async (record) => ({
    ...(await appendReceipt({ ...record, ...(await nameCode()) }, target)),
    path: target.logPath,
  });
}

/** The absolute paths of what a run writes into the project. */
export function ownFilesOf(root: string, options: ReceiptOptions): string[] {
  const { logPath, anchorPath } = targetOf(root, options) ?? {};
  const written = [logPath === undefined ? [] : filesOfLog(logPath), anchorPath ?? [], options.outputs ?? []];
  return written.flat().map((path) => resolve(path));
}

function targetOf(root: string, { receipt = DEFAULT_LOG, anchor }: ReceiptOptions) {
  if (receipt !== false) {
    return { logPath: resolve(root, receipt), anchorPath: anchor === undefined ? undefined : resolve(root, anchor) };
  }
  if (anchor !== undefined) throw new UserError('an anchor needs a receipt log to anchor');
  return undefined;
}
