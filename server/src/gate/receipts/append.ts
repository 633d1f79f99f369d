import { appendFileSync, existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { messageOf, UserError } from '../../system/index.ts';
import { readAnchor, writeAnchor } from './anchor.ts';
import { walkChain } from './chain.ts';
import { entryFor, type RunRecord } from './entry.ts';
import { whileLocked } from './lock.ts';
import { prepareEnd } from './log-end.ts';

export interface ReceiptTarget {
  readonly logPath: string;
  readonly anchorPath?: string | undefined;
}

export interface Receipt {
  readonly hash: string;
  /** Something that the user should know, though the receipt was written. */
  readonly warning?: string;
}

/** Adds a run to the log and moves the anchor to it. Whatever prevents that is a UserError. */
export async function appendReceipt(run: RunRecord, { logPath, anchorPath }: ReceiptTarget): Promise<Receipt> {
  try {
    const realPath = createLog(resolve(logPath));
    if (anchorPath !== undefined && isSameFile(anchorPath, realPath)) {
      throw new UserError('the anchor would overwrite it; give --anchor a file of its own');
    }
    return await whileLocked(realPath, () => append(run, { logPath: realPath, anchorPath }));
  } catch (error) {
    throw new UserError(`cannot record the run in ${logPath}: ${messageOf(error)}`, { cause: error });
  }
}

async function append(run: RunRecord, target: ReceiptTarget): Promise<Receipt> {
  const { logPath, anchorPath } = target;
  const { size, head, tornPath } = prepareEnd(logPath);
  const earlierEntries = anchorPath === undefined ? 0 : await countAnchorable(logPath, anchorPath);
  const { line, hash } = entryFor(run, head);
  // Without flock, two runs that take over a dead run's lock can both get it. The slower one starts again.
  if (statSync(logPath).size !== size) return append(run, target);

  appendFileSync(logPath, line, { flush: true });
  if (anchorPath !== undefined) writeAnchor(anchorPath, { count: earlierEntries + 1, head: hash }, logPath);
  if (tornPath === undefined) return { hash };
  return { hash, warning: `An interrupted run left half a receipt, which is now in ${tornPath}.` };
}

/** Moving the anchor vouches for the whole log, so it must never cover up a cut or a rewrite. */
async function countAnchorable(logPath: string, anchorPath: string): Promise<number> {
  const anchor = readAnchor(anchorPath);
  const { entries, holdsAnchor, fault } = await walkChain(logPath, anchor);
  if (fault) throw new UserError(`${fault.summary}; restore the log, or move it aside to start a new one`);
  if (anchor && !holdsAnchor) {
    throw new UserError(
      `it no longer holds the entry that ${anchorPath} anchors, so it was cut or replaced; ` +
        'restore the log, or delete the anchor to accept the loss',
    );
  }
  return entries;
}

/** Returns the real path, so that every route to one log takes the same lock. */
function createLog(path: string): string {
  mkdirSync(dirname(path), { recursive: true });
  hideFromGit(dirname(path));
  if (existsSync(path) && !statSync(path).isFile()) throw new UserError('it is not a regular file');
  appendFileSync(path, '', { mode: 0o600 });
  return realpathSync(path);
}

/** Only our own folder is hidden. A log that the user put elsewhere may be meant for a commit. */
function hideFromGit(folder: string): void {
  const names = folder.split(sep);
  const depth = names.lastIndexOf('.truthgate');
  if (depth < 0) return;
  const ignoreFile = join(names.slice(0, depth + 1).join(sep), '.gitignore');
  if (!statSync(ignoreFile, { throwIfNoEntry: false })?.size) writeFileSync(ignoreFile, '*\n');
}

function isSameFile(path: string, other: string): boolean {
  const [one, two] = [path, other].map((each) => statSync(each, { bigint: true, throwIfNoEntry: false }));
  return one?.dev === two?.dev && one?.ino === two?.ino;
}
