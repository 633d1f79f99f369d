// Gives the guard's looks the session's past, in their own terms.
import { type Looker, lookerFor, type PastResult, type PastStep } from '../guard/index.ts';
import { lazy, plainPath } from '../system/index.ts';
import type { HookEvent, ShellCall } from './event.ts';
import type { HookContext } from './rule.ts';
import { commandLineOf } from './tool-effects.ts';
import type { ShellResult, TranscriptEntry } from './transcript/entry.ts';
import type { Transcript } from './transcript/transcript.ts';

type CallTest = (entry: TranscriptEntry) => boolean;

// A shorter id may be the name of a folder that was there before.
const SHORTEST_SESSION_ID = 16;

export function lookerOf(event: HookEvent, shell: ShellCall, context: HookContext): Looker {
  const { sessionId = '' } = event;
  const transcript = lazy(() => context.openTranscript(event));
  const isThisCall = (entry: TranscriptEntry) =>
    entry.kind === 'shell' && entry.command === shell.command && entry.result().ending === 'awaited';
  return lookerFor(commandLineOf(shell), shell.dialect, {
    cwd: () =>
      shell.isFolderHidden && context.readsDisk ? recordedFolder(transcript(), isThisCall, event) : event.cwd,
    env: context.env,
    readsDisk: context.readsDisk,
    limitMs: context.lookLimitMs,
    *steps() {
      const opened = transcript();
      if (opened) yield* stepsOf(opened, isThisCall, event.cwd);
    },
    scratchFolderEnd: sessionId.length >= SHORTEST_SESSION_ID ? `${sessionId}/scratchpad` : undefined,
  });
}

/** The transcript may already have the call, with the folder that the event lacks. */
function recordedFolder(transcript: Transcript | undefined, isThisCall: CallTest, { cwd }: HookEvent) {
  const folders = new Set<string>();
  for (const entry of transcript?.ownEntries() ?? []) {
    if (entry.kind === 'prompt') break;
    if (isThisCall(entry) && entry.kind === 'shell') folders.add(entry.namesFolder ? entry.cwd || cwd : '');
  }
  const [folder] = folders;
  return folders.size === 1 && folder ? folder : undefined;
}

/** Last first. A subagent's work stands where it reported back. */
function* stepsOf(
  transcript: Transcript,
  isThisCall: CallTest,
  usualFolder: string,
  followed = new Set<string>(),
): Generator<PastStep> {
  for (const entry of transcript.ownEntries()) {
    const time = Date.parse(entry.time);
    const cwd = entry.cwd || usualFolder;
    if (entry.kind === 'shell' && !isThisCall(entry)) {
      const { command, dialect, byUser = false } = entry;
      yield { kind: 'command', time, cwd, command, dialect, byUser, result: lazy(() => resultOf(entry.result())) };
    } else if (entry.kind === 'edit') {
      const isAbsolute = /^([/\\]|[a-z]:)/i.test(entry.path);
      const path = plainPath(isAbsolute ? entry.path : `${cwd}/${entry.path}`, cwd);
      yield { kind: 'write', time, path, isNew: () => entry.rewrite?.().before === '' };
    } else if (entry.kind === 'delegation') {
      const { agentId = '', worktree, finishedAt } = entry;
      const subagent = finishedAt === undefined || followed.has(agentId) ? undefined : transcript.subagent(agentId);
      if (subagent) {
        followed.add(agentId);
        // Its prompt is not the user's, and it may have been resumed since.
        for (const step of stepsOf(subagent, isThisCall, usualFolder, followed))
          if (step.kind !== 'prompt' && !(step.time > Date.parse(finishedAt ?? ''))) yield step;
      }
      if (worktree) yield { kind: 'worktree', time, path: plainPath(worktree.path), branch: worktree.branch };
      yield { kind: followed.has(agentId) ? 'other' : 'unseen', time };
    } else {
      yield { kind: entry.kind === 'prompt' || entry.kind === 'unseen' ? entry.kind : 'other', time };
    }
  }
}

function resultOf({ ending, exitCode, output, endTime = '' }: ShellResult): PastResult | undefined {
  if (ending === 'refused') return undefined;
  const isRunning = ending === 'running' || ending === 'awaited';
  return { exitCode: ending === 'exited' ? exitCode : undefined, output, isRunning, endTime: Date.parse(endTime) };
}
