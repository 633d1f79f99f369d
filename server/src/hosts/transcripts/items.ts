// What an agent's reader makes of its records. Both the ledger's entries and the records of a replay follow from it.
import type { ShellResult, TranscriptEntry } from '../../hook/index.ts';
import { pathFrom } from '../../shell/index.ts';
import type { JsonObject } from '../../system/index.ts';
import type { TextReplacement } from '../../tools/index.ts';
import { readPatch } from '../patch.ts';
import type { LaterOutputs } from './later-outputs.ts';

export type Item = Speech | ShellItem | WriteItem | DelegationItem | ToolItem;

export type Origin = Pick<TranscriptEntry, 'time' | 'cwd'>;

export interface Speech extends Origin {
  /** `feedback` is a hook's reason to send the agent back. An `interruption` has no text. */
  readonly kind: 'prompt' | 'remark' | 'summary' | 'feedback' | 'interruption';
  readonly text: string;
  /** The reply goes on to call a tool, so this remark does not close the turn. */
  readonly goesOn?: boolean;
}

interface Action extends Origin {
  /** The agent did not ask for it: the user typed the command, or the client tells that something has ended. */
  readonly isUnasked?: boolean;
}

type DelegationItem = Action & Extract<TranscriptEntry, { kind: 'delegation' }>;

export interface ShellItem extends Action {
  readonly kind: 'shell';
  readonly command: string;
  readonly dialect: 'posix' | 'powershell';
  readonly result: (later: LaterOutputs) => ShellResult;
}

export interface WriteItem extends Action {
  readonly kind: 'write';
  readonly files: readonly WrittenFile[];
  readonly failed: boolean;
}

export interface WrittenFile {
  readonly path: string;
  readonly replacements?: readonly TextReplacement[];
  readonly rewrite?: Extract<TranscriptEntry, { kind: 'edit' }>['rewrite'];
  readonly isDeleted?: boolean;
  readonly movedTo?: string | undefined;
}

export interface ToolItem extends Action {
  readonly kind: 'tool';
  /** A tool of an MCP server is `mcp__server__tool`, as the packs spell it. */
  readonly name: string;
  readonly input: JsonObject;
  /** The file or the background command that it shows. */
  readonly subject?: string | undefined;
  readonly isPoll?: boolean;
  readonly answer: () => Answer | undefined;
}

export interface Answer {
  readonly failed: boolean;
  readonly output: string;
}

export const AWAITED: ShellResult = { ending: 'awaited', output: '' };
export const REFUSED: ShellResult = { ending: 'refused', output: '' };

/** These clients record a hook's feedback as a message of the user. */
export function promptOrFeedback(text: string, origin: Origin): Speech {
  return { ...origin, kind: /^BLOCKED: /m.test(text) ? 'feedback' : 'prompt', text };
}

/** For a client whose one shell tool runs PowerShell on Windows. A transcript may be read on another system. */
export function dialectIn(folder: string): ShellItem['dialect'] {
  return /^(?:[a-z]:[\\/]|\\\\)/i.test(folder) ? 'powershell' : 'posix';
}

/** A path that a call gives, from the folder where the agent was. */
export function pathIn(cwd: string, path: string): string {
  return pathFrom(pathFrom('.', cwd || '.'), path) ?? path;
}

export function filesOfPatch(patch: string): WrittenFile[] {
  return readPatch(patch).map(({ action, path, movedTo, replacements }) =>
    action === 'Add'
      ? { path, rewrite: () => ({ before: '', after: replacements[0]?.after ?? '' }) }
      : { path, movedTo, replacements, isDeleted: action === 'Delete' },
  );
}

/** Whatever a subagent is told later, all of its work is one turn. Both lists are last first. */
export function* asOneTurn(items: Iterable<Item>): Generator<Item> {
  let prompt: Item | undefined;
  for (const item of items) {
    if (item.kind === 'prompt') prompt = item;
    else yield item;
  }
  if (prompt) yield prompt;
}
