// What a script of the `exec` tool printed. It chooses that itself, and often leaves out the exit code.
import { AWAITED, exited, readJsonReply, type Reply } from './replies.ts';

export interface ScriptOutput {
  readonly state: 'awaited' | 'running' | 'completed' | 'failed';
  readonly parts: readonly string[];
}

const STATUS = /^Script (\w+)(?: with cell ID (\S+))?.*\n(?:Wall time.*\n)?(?:Output:\n?)?/;
const STATED_SESSION = /^\W*session(?:[ _]?id)?\W{1,3}(\d+)\W*$/i;
const STATED_EXIT = /^\W*exit(?:[ _]?code)?\W{1,3}?(-?\d+)\W*$/i;

/** A slow script goes on as a cell, and `waitsFor` gives the replies to the `wait` calls for it, oldest first. */
export function readScriptOutput(
  reply: readonly string[] | undefined,
  waitsFor: (cellId: string) => (readonly string[])[],
): ScriptOutput {
  if (!reply) return { state: 'awaited', parts: [] };
  const cellId = STATUS.exec(reply[0] ?? '')?.[2];
  const parts: string[] = [];
  for (const [first = '', ...rest] of [reply, ...(cellId ? waitsFor(cellId) : [])]) {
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

  const stated = (pattern: RegExp) => parts.flatMap((part) => pattern.exec(part)?.[1] ?? []);
  const printed = parts.filter((part) => !STATED_SESSION.test(part) && !STATED_EXIT.test(part));
  const output = printed.map((part) => readJsonReply(part)?.output ?? part).join('\n');
  const [codes, [sessionId]] = [stated(STATED_EXIT), stated(STATED_SESSION)];
  if (codes.length === count) return exited(Number(codes[index]), output);
  if (state === 'running' || (sessionId && count === 1)) return { ending: 'running', output, sessionId };
  return { ending: 'unclear', output, sessionId, isOutputLost: printed.length === 0 };
}
