import type { TranscriptEntry } from '../../../hook/index.ts';
import { entriesOfCall, entriesOfEnd, patchOf, type Reading } from './calls.ts';
import { commandOfCall, isShellTool } from './commands.ts';
import { type KeptEnd, type LazyParts, soFar } from './later.ts';
import { entriesOfPatch } from './patches.ts';
import type { ToolCall } from './records.ts';
import { AWAITED, isRefusal, REFUSED, type Reply } from './replies.ts';
import { callsInScript } from './script.ts';
import { readScriptOutput, replyInScript, type ScriptOutput } from './script-output.ts';

/** What a script of the `exec` tool did, last first. Its text fills in the calls that have no end on record. */
export function entriesOfScript(script: string, parts: LazyParts, time: string, reading: Reading): TranscriptEntry[] {
  const { header, later } = reading;
  const waits = soFar(later.waits);
  const waitsFor = (id: string) => waits().flatMap(({ cellId, parts }) => (cellId === id ? [parts() ?? []] : []));
  const output = () =>
    readScriptOutput(parts(), (id) =>
      waitsFor(id)
        .filter(({ length }) => length > 0)
        .reverse(),
    );
  const calls = callsInScript(script);
  const commands = calls.filter(({ name }) => isShellTool(name) || name === 'write_stdin');
  const steps = inOrder(calls, later.takeStartedSince(time), reading);

  return steps.reverse().flatMap((step): TranscriptEntry[] => {
    if ('readOutput' in step) return entriesOfEnd(step, time, reading).reverse();
    if (step.name === 'apply_patch') return entriesOfUnrecordedPatch(step, output(), time, reading).reverse();
    const isShell = isShellTool(step.name);
    if (isShell && !commandOfCall(step, header.cwd)) {
      // The script worked the command out, so it may have been any.
      return header.recordsCommands ? [] : [{ kind: 'delegation', report: output().parts.join('\n'), time, cwd: '' }];
    }
    const printed = () => replyInScript(output(), commands.indexOf(step), commands.length);
    const reply = isShell && header.recordsCommands ? () => replyWithoutEnd(output(), printed()) : printed;
    return entriesOfCall(
      step,
      () => (wasRefused(output()) && step === calls.at(-1) ? REFUSED : reply()),
      time,
      reading,
    );
  });
}

/** The ends in the order in which they began, and between them the calls that have none. */
function inOrder(calls: readonly ToolCall[], ends: readonly KeptEnd[], { header }: Reading): (ToolCall | KeptEnd)[] {
  const steps: (ToolCall | KeptEnd)[] = [...ends];
  const unmatched = new Set(ends);
  let place = 0;
  for (const call of calls) {
    const end = [...unmatched].find((each) => isEndOf(call, each, header.cwd));
    if (end) unmatched.delete(end);
    else steps.splice(place, 0, call);
    place = Math.max(place, steps.indexOf(end ?? call) + 1);
  }
  return steps;
}

function isEndOf(call: ToolCall, end: KeptEnd, folder: string): boolean {
  if (end.kind === 'patch') return call.name === 'apply_patch';
  if (end.kind === 'mcp') return call.name.startsWith('mcp__');
  const written = commandOfCall(call, folder)?.command;
  return written !== undefined && end.command.startsWith(written.split('${')[0] ?? '');
}

/** Every command that has ended is on record, so this one is in the background or never began. */
function replyWithoutEnd({ state }: ScriptOutput, printed: Reply): Reply {
  if (state === 'awaited') return AWAITED;
  if (printed.ending === 'running') return printed;
  return state === 'failed' ? REFUSED : { ending: 'running', output: '' };
}

function wasRefused({ state, parts }: ScriptOutput): boolean {
  return state === 'failed' && isRefusal(parts.at(-1) ?? '');
}

/** A patch that does not apply throws, and leaves no end. */
function entriesOfUnrecordedPatch(call: ToolCall, { state }: ScriptOutput, time: string, { header }: Reading) {
  if (state === 'awaited' || state === 'running') return [];
  return entriesOfPatch(patchOf(call), state === 'failed' || header.recordsCommands, { time, cwd: '' });
}
