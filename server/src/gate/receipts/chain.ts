import { existsSync, statSync } from 'node:fs';
import { linesFromStart, paced, parseJsonObject, plural, UserError } from '../../system/index.ts';
import { type LogAnchor, readAnchor } from './anchor.ts';
import { parseExactly } from './canonical.ts';
import { CHAIN_START, hashOf } from './entry.ts';
import { describeLastRun, type LastRun, type Project } from './last-run.ts';

export const DEFAULT_LOG = '.truthgate/receipts.jsonl';

interface ChainOptions {
  readonly minEntries?: number | undefined;
  readonly anchorPath?: string | undefined;
  readonly signal?: AbortSignal | undefined;
  /** With it, the report of a valid chain has `lastRun`. */
  readonly project?: Omit<Project, 'signal'>;
}

export interface ChainReport {
  readonly valid: boolean;
  /** The entries that hold, up to the first fault. */
  readonly entries: number;
  /** What was found, to be shown after the log's path. */
  readonly summary: string;
  /** The line at fault, counted from 1. */
  readonly line?: number;
  readonly lastRun?: LastRun;
}

interface ChainWalk {
  readonly entries: number;
  readonly head: string;
  /** The text of the last entry, where there is no fault. */
  readonly last?: string;
  /** Whether the anchored entry stands where the anchor says. */
  readonly holdsAnchor: boolean;
  readonly fault?: { readonly line: number; readonly summary: string };
}

/** Checks every link of a log, then its length, then its anchor, and reports the first fault. */
export async function checkChain(logPath: string, options: ChainOptions = {}): Promise<ChainReport> {
  const { minEntries = 0, anchorPath, signal, project } = options;
  if (!existsSync(logPath)) return { valid: false, entries: 0, summary: 'no such file, so no run is on record' };
  if (!statSync(logPath).isFile()) return { valid: false, entries: 0, summary: 'not a regular file' };

  const anchor = anchorPath === undefined ? undefined : anchorOrProblem(anchorPath);
  const walk = await walkChain(logPath, typeof anchor === 'string' ? undefined : anchor, signal);
  const { entries, fault } = walk;
  if (fault) return { valid: false, entries, ...fault };

  const problem = lengthProblem(entries, minEntries) ?? anchorProblem(walk, anchor);
  if (problem !== undefined) return { valid: false, entries, summary: problem };
  const anchored = anchor === undefined ? '' : ', matching the anchor';
  const report = { valid: true, entries, summary: `chain valid, ${countEntries(entries)}${anchored}` };
  const last = parseJsonObject(walk.last ?? '');
  return project && last
    ? { ...report, lastRun: await describeLastRun(last, logPath, { ...project, signal }) }
    : report;
}

/** Follows the chain from its start to its end or first fault, in constant memory. */
export async function walkChain(logPath: string, anchor?: LogAnchor, signal?: AbortSignal): Promise<ChainWalk> {
  let entries = 0;
  let head = CHAIN_START;
  let holdsAnchor = anchor?.count === 0;
  let line = 0;
  let last: string | undefined;
  for await (const { bytes } of paced(linesFromStart(logPath), signal)) {
    line++;
    const text = bytes.toString().trim();
    if (text === '') continue;
    const link = followLink(text, head);
    if ('problem' in link) {
      return { entries, head, holdsAnchor, fault: { line, summary: `line ${line} ${link.problem}` } };
    }
    entries++;
    head = link.hash;
    last = text;
    if (entries === anchor?.count) holdsAnchor = head === anchor.head;
  }
  return { entries, head, holdsAnchor, last };
}

function followLink(text: string, previousHash: string): { hash: string } | { problem: string } {
  const entry = parseExactly(text);
  if (!entry) return { problem: 'is not a JSON object: it was edited, or a run was killed while writing it' };
  if (entry.prev_hash !== previousHash) {
    return { problem: 'has the wrong prev_hash: an entry before it was removed, added or moved' };
  }
  const hash = hashOf(entry, previousHash);
  return entry.hash === hash ? { hash } : { problem: 'has the wrong hash: it was changed after it was written' };
}

function lengthProblem(entries: number, minEntries: number): string | undefined {
  if (entries === 0) return 'empty, so no run is on record';
  if (entries < minEntries) return `${countEntries(entries)}, but at least ${minEntries} are required`;
  return undefined;
}

function anchorOrProblem(path: string): LogAnchor | string {
  try {
    return readAnchor(path) ?? `the anchor ${path} is missing or empty`;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

function anchorProblem({ entries, holdsAnchor }: ChainWalk, anchor?: LogAnchor | string): string | undefined {
  if (typeof anchor !== 'object') return anchor;
  const counts = `${countEntries(entries)}, but the anchor counts ${anchor.count}`;
  if (entries < anchor.count) return `${counts}: the log was cut short`;
  if (!holdsAnchor) return `entry ${anchor.count} is not the anchor's head: the log was rewritten or replaced`;
  if (entries > anchor.count) return `${counts}: runs were added without --anchor, and the anchored ones are intact`;
  return undefined;
}

function countEntries(count: number): string {
  return plural(count, 'entry', 'entries');
}
