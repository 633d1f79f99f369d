// The entries of one call or one end, last first. Calls are given in that order too, so that each knows what followed it.
import type { ShellResult, ShellRun, TranscriptEntry } from '../../../hook/index.ts';
import { asObject, asString, lazy, parseJsonObject } from '../../../system/index.ts';
import { entriesOfMcpCall } from '../../transcripts/item-entries.ts';
import { outputsSoFar } from '../../transcripts/later-outputs.ts';
import { REFUSED } from '../../transcripts/items.ts';
import { commandOfCall, type ShellCommand } from './commands.ts';
import type { Header } from './header.ts';
import { type KeptEnd, type LaterRecords, soFar } from './later.ts';
import { entriesOfPatch, entriesOfPatchEnd } from './patches.ts';
import { type AgentNews, finishedAgent, type ToolCall } from './records.ts';
import { CONTROL_C, exited, followed, type Reply } from './replies.ts';

export interface Reading {
  readonly header: Header;
  readonly later: LaterRecords;
}

const PATCH_APPLIED = /^Success\b/m;
/** A line with arguments. A single word is more likely the answer to a question. */
const TYPED_COMMAND = /^[\w.][^\n]* [^]*\n$/;

/** For a call that has no end of its own, so that only its reply tells how it went. */
export function entriesOfCall(call: ToolCall, reply: () => Reply, time: string, reading: Reading): TranscriptEntry[] {
  const { name, input } = call;
  const shell = commandOfCall(call, reading.header.cwd);
  if (shell) {
    const polls = soFar(reading.later.polls);
    return [shellEntry(shell, () => followed(reply(), polls()), time, reading)];
  }
  switch (name) {
    case 'apply_patch': {
      const { ending, exitCode, output } = reply();
      const failed = exitCode !== 0 && !PATCH_APPLIED.test(output);
      return ending === 'awaited' ? [] : entriesOfPatch(call.text ?? '', failed, time, reading.later);
    }
    case 'write_stdin':
      return entriesOfPoll(call, reply, time, reading);
    case 'spawn_agent': {
      const agentId = asString(parseJsonObject(reply().output)?.agent_id);
      return agentId ? [delegationOf({ kind: 'agent', agentId, hasFinished: false, report: '' }, time)] : [];
    }
    case 'wait':
    case 'wait_agent': {
      const statuses = Object.entries(asObject(parseJsonObject(reply().output)?.status));
      return statuses.map(([agentId, status]) => delegationOf(finishedAgent(agentId, status), time));
    }
    default: {
      const result = () => (reply().ending === 'awaited' ? undefined : resultOf(reply()));
      return toolEntries({ name: name === 'js_repl' ? 'repl' : name, input }, result, time, reading);
    }
  }
}

export function entriesOfEnd(end: KeptEnd, recorded: string, reading: Reading): TranscriptEntry[] {
  const time = end.startedMs ? new Date(end.startedMs).toISOString() : recorded;
  if (end.kind === 'patch') return entriesOfPatchEnd(end, time, reading.later);
  if (end.kind === 'mcp')
    return toolEntries(end, () => ({ failed: end.failed, output: end.readOutput() }), time, reading);
  const { exitCode, processId, readOutput } = end;
  const polls = soFar(reading.later.polls);
  const result = (): ShellResult => {
    if (exitCode === undefined) return REFUSED;
    const wasStopped = polls().some(({ sessionId, typed }) => sessionId === processId && typed.includes(CONTROL_C));
    return wasStopped && exitCode !== 0 ? { ending: 'stopped', output: readOutput() } : exited(exitCode, readOutput());
  };
  return [{ ...shellEntry(end, result, time, reading), byUser: end.isUsers }];
}

export function delegationOf({ agentId, hasFinished, report }: AgentNews, time: string): TranscriptEntry {
  return { kind: 'delegation', agentId, finishedAt: hasFinished ? time : undefined, report, time, cwd: '' };
}

function shellEntry(shell: ShellCommand, read: () => ShellResult, time: string, { later }: Reading): ShellRun {
  const { command, dialect, cwd, namesFolder } = shell;
  const { onLog } = outputsSoFar(later.reports);
  later.reports.push({ subject: command, text: () => read().output });
  return { kind: 'shell', command, dialect, result: lazy(read), laterReadsOf: onLog, time, cwd, namesFolder };
}

function entriesOfPoll(
  { name, input }: ToolCall,
  reply: () => Reply,
  time: string,
  reading: Reading,
): TranscriptEntry[] {
  const typed = asString(input.chars) ?? '';
  if (typeof input.session_id === 'number') {
    reading.later.polls.push({ sessionId: String(input.session_id), typed, reply });
  }
  if (!TYPED_COMMAND.test(typed)) {
    return [{ kind: 'tool', name, isPoll: true, result: () => resultOf(reply()), time, cwd: '' }];
  }
  // The exit code would be that of the shell that it was typed into.
  const result = () => ({ ending: 'unclear', output: reply().output }) as const;
  return [shellEntry({ command: typed.trim(), dialect: 'posix', cwd: '' }, result, time, reading)];
}

function resultOf({ ending, output }: Reply) {
  return { failed: ending === 'refused', output };
}

/** The tools of MCP servers are the same under every agent, and some of them run commands or write files. */
function toolEntries(
  { name, input }: ToolCall,
  result: () => { failed: boolean; output: string } | undefined,
  time: string,
  { later }: Reading,
): TranscriptEntry[] {
  return entriesOfMcpCall({ name, input }, result, { time, cwd: '' }, outputsSoFar(later.reports));
}
