import type { TranscriptEntry } from '../../../hook/index.ts';
import { REFUSED } from '../../transcripts/items.ts';
import { entriesOfCall, entriesOfEnd, type Reading } from './calls.ts';
import { commandOfCall, isShellTool } from './commands.ts';
import { type KeptEnd, type LazyParts, soFar } from './later.ts';
import { entriesOfPatch } from './patches.ts';
import type { ToolCall } from './records.ts';
import { isRefusal, type Reply } from './replies.ts';
import { callsInScript, COMPUTED } from './script.ts';
import { readScriptOutput, replyInScript, type ScriptOutput } from './script-output.ts';

/** A script of the `exec` tool. */
interface Script {
  /** The calls that print a command's result, in the order of the text. */
  readonly commands: readonly ToolCall[];
  readonly readsExitCodes: boolean;
  readonly output: () => ScriptOutput;
  readonly time: string;
}

/** What a script did, last first. Its text fills in the calls that have no end on record. */
export function entriesOfScript(text: string, parts: LazyParts, time: string, reading: Reading): TranscriptEntry[] {
  const { header, later } = reading;
  // A poll with no number is one of the script's own command, and its output counts as that command's.
  const calls = callsInScript(text).filter(({ name, input }) => name !== 'write_stdin' || input.session_id);
  const waits = soFar(later.waits);
  const waitsFor = (id: string) => waits().flatMap((wait) => (wait.cellId === id ? [wait.parts] : []));
  const script = {
    commands: calls.filter(({ name }) => isShellTool(name) || name === 'write_stdin'),
    readsExitCodes: text.includes('exit_code'),
    output: () => readScriptOutput(parts, waitsFor),
    time,
  };
  return inOrder(calls, later.takeStartedSince(time), header.cwd)
    .reverse()
    .flatMap((step) =>
      'readOutput' in step ? entriesOfEnd(step, time, reading) : entriesWithoutEnd(step, script, reading),
    );
}

/** The ends in the order in which they began, and between them the calls that have none. */
function inOrder(calls: readonly ToolCall[], ends: readonly KeptEnd[], folder: string): (ToolCall | KeptEnd)[] {
  const steps: (ToolCall | KeptEnd)[] = [...ends];
  const unmatched = new Set(ends);
  let place = 0;
  for (const call of calls) {
    const end = [...unmatched].find((each) => isEndOf(call, each, folder));
    if (end) unmatched.delete(end);
    else steps.splice(place, 0, call);
    place = Math.max(place, steps.indexOf(end ?? call) + 1);
  }
  return steps;
}

function isEndOf(call: ToolCall, end: KeptEnd, folder: string): boolean {
  if (end.kind === 'mcp') return call.name.startsWith('mcp__');
  const written = commandOfCall(call, folder)?.command;
  if (end.kind === 'patch') return call.name === 'apply_patch' || /\bapply_patch <</.test(written ?? '');
  if (written === undefined) return false;
  // The client may put a line of its own in front of a PowerShell command.
  const [known = '', ...rest] = written.split(COMPUTED);
  return rest.length > 0 ? end.command.includes(known) : end.command.endsWith(known);
}

function entriesWithoutEnd(call: ToolCall, script: Script, reading: Reading): TranscriptEntry[] {
  const { commands, output, time } = script;
  const { recordsCommands, cwd } = reading.header;
  if (call.name === 'apply_patch') {
    // A patch that does not apply throws. The first versions with scripts record no end of one that does.
    const { state } = output();
    const isKnown = state === 'failed' || (state === 'completed' && !recordsCommands);
    return isKnown ? entriesOfPatch(call.text ?? '', state === 'failed', time, reading.later) : [];
  }
  const printed = () => replyInScript(output(), commands.indexOf(call), commands.length);
  if (!commands.includes(call)) {
    return entriesOfCall(call, () => (output().state === 'failed' ? REFUSED : printed()), time, reading);
  }
  const isShell = isShellTool(call.name);
  if (recordsCommands) {
    if (isShell && !commandOfCall(call, cwd)) return [];
    return entriesOfCall(call, isShell ? () => unendedReply(output(), printed()) : printed, time, reading);
  }

  // The script worked the command out, or told the agent its exit code in words of its own.
  const unseen = { kind: 'unseen', time, cwd: '' } as const;
  if (isShell && !commandOfCall(call, cwd)) return [unseen];
  const reply = () => (call === commands.at(-1) && wasRefused(output()) ? REFUSED : printed());
  const entries = entriesOfCall(call, reply, time, reading);
  return script.readsExitCodes && reply().ending === 'unclear' ? [unseen, ...entries] : entries;
}

/** Every command that has ended is on record, so this one is in the background or never began. */
function unendedReply({ state }: ScriptOutput, printed: Reply): Reply {
  if (printed.ending === 'awaited' || printed.ending === 'running') return printed;
  return state === 'failed' ? REFUSED : { ending: 'running', output: '' };
}

function wasRefused({ state, parts }: ScriptOutput): boolean {
  return state === 'failed' && isRefusal(parts.at(-1) ?? '');
}
