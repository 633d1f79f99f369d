import { appendFileSync, existsSync, mkdirSync, realpathSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { type JsonObject, linesFromEnd, messageOf, parseJsonObject, UserError } from '../../system/index.ts';
import { readAnchor, writeAnchor } from './anchor.ts';
import { walkChain } from './chain.ts';
import { CHAIN_START, entryFor } from './entry.ts';
import { whileLocked } from './lock.ts';
import { tornFileOf } from './log-files.ts';

interface ReceiptTarget {
  readonly logPath: string;
  readonly anchorPath?: string | undefined;
}

export interface Receipt {
  readonly hash: string;
  /** Something that the user should know, though the receipt was written. */
  readonly warning?: string;
}

interface LogEnd {
  readonly size: number;
  /** The hash of the last entry. */
  readonly head: string;
  /** Where half an entry was moved to, if there was one. */
  readonly tornPath?: string;
}

/** Adds a run to the log and moves the anchor to it. Whatever prevents that is a UserError. */
export async function appendReceipt(run: JsonObject, { logPath, anchorPath }: ReceiptTarget): Promise<Receipt> {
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

async function append(run: JsonObject, target: ReceiptTarget): Promise<Receipt> {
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

/** Moving the anchor certifies the whole log, so it must never hide a cut or a rewrite. */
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

/**
 * Makes the end of a log ready for another entry. A run that is killed while writing leaves half a line, which is moved
 * aside. Any other damage is refused untouched, because the file may not be a log at all.
 */
function prepareEnd(logPath: string): LogEnd {
  const { size } = statSync(logPath);
  const [unfinished] = linesFromEnd(logPath, size);
  if (!unfinished?.length) return { size, head: lastHash(logPath, size) };

  const text = unfinished.toString().trim();
  if (!text.startsWith('{') || parseJsonObject(text) !== undefined) {
    const head = lastHash(logPath, size);
    appendFileSync(logPath, '\n');
    return { size: size + 1, head };
  }

  const intactSize = size - unfinished.length;
  const head = lastHash(logPath, intactSize);
  const tornPath = tornFileOf(logPath);
  appendFileSync(tornPath, Buffer.concat([unfinished, Buffer.from('\n')]), { mode: 0o600 });
  truncateSync(logPath, intactSize);
  return { size: intactSize, head, tornPath };
}

function lastHash(logPath: string, size: number): string {
  for (const line of linesFromEnd(logPath, size)) {
    const text = line.toString().trim();
    if (text === '') continue;
    const hash = parseJsonObject(text)?.hash;
    if (typeof hash === 'string') return hash;
    throw new UserError('its last line is not a receipt; fix the file, or move it aside to start a new log');
  }
  return CHAIN_START;
}
