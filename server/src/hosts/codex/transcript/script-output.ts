// What a script of the `exec` tool printed. It chooses that itself, and often leaves out the exit code.
import { AWAITED } from '../../transcripts/items.ts';
import type { LazyParts } from './later.ts';
import { exited, readJsonReply, type Reply } from './replies.ts';

export interface ScriptOutput {
  readonly state: 'awaited' | 'running' | 'completed' | 'failed';
  readonly parts: readonly string[];
}

const STATUS = /^Script (\w+)(?: with cell ID (\S+))?.*\n(?:Wall time.*\n)?(?:Output:\n?)?/;
const STATEMENT_LENGTH = 40;
const STATED_SESSION = /\bsession(?:[ _]?id)?\W{1,3}(\d+)\W{0,3}$/i;
const STATED_EXIT = /^\W{0,3}exit(?:[ _]?code)?\W{1,3}?(-?\d+)\W{0,3}$/i;

/** A slow script goes on as a cell, and `waitsFor` gives the replies to the `wait` calls for it, last first. */
export function readScriptOutput(read: LazyParts, waitsFor: (cellId: string) => LazyParts[]): ScriptOutput {
  const reply = read();
  if (!reply) return { state: 'awaited', parts: [] };
  const cellId = STATUS.exec(reply[0] ?? '')?.[2];
  const waits = (cellId ? waitsFor(cellId) : []).map((wait) => wait()).filter((each) => each !== undefined);
  const parts: string[] = [];
  for (const [first = '', ...rest] of [reply, ...waits.reverse()]) {
    const [status = '', state] = STATUS.exec(first) ?? [];
    if (first.length > status.length) parts.push(first.slice(status.length));
    parts.push(...rest);
    if (state !== 'running') return { state: state === 'completed' ? state : 'failed', parts };
  }
  return { state: 'running', parts };
}

/** The reply to the command at `index` of the `count` that a script has. Where that is in doubt, it gets all the output. */
export function replyInScript({ state, parts }: ScriptOutput, index: number, count: number): Reply {
  if (state === 'awaited') return AWAITED;
  const whole = parts.flatMap((part) => readJsonReply(part) ?? []);
  const own = whole.length === count ? whole[index] : undefined;
  if (own) return own;
  // The script polled its one command by itself.
  const last = count === 1 ? whole.at(-1) : undefined;
  if (last) return { ...last, output: whole.map(({ output }) => output).join('') };

  const stated = (pattern: RegExp) => parts.flatMap((part) => pattern.exec(part.slice(-STATEMENT_LENGTH))?.[1] ?? []);
  const printed = parts.filter((part) => !STATED_EXIT.test(part));
  const output = printed.map((part) => readJsonReply(part)?.output ?? part).join('\n');
  const [codes, [sessionId]] = [stated(STATED_EXIT), stated(STATED_SESSION)];
  if (codes.length === count) return exited(Number(codes[index]), output);
  if (state === 'running' || (sessionId && count === 1)) return { ending: 'running', output, sessionId };
  return { ending: 'unclear', output, sessionId, isOutputLost: printed.length === 0 };
}
