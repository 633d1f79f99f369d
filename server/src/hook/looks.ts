// Gives the guard's looks the session's past, in their own terms.
import { type Looker, lookerFor, type PastResult, type PastStep } from '../guard/index.ts';
import { lazy, plainPath } from '../system/index.ts';
import type { HookEvent, ShellCall } from './event.ts';
import { isCallOf } from './pending-call.ts';
import type { HookContext } from './rule.ts';
import { commandLineOf } from './tool-effects.ts';
import type { ShellResult } from './transcript/entry.ts';
import type { Transcript } from './transcript/transcript.ts';

// A shorter id may be the name of a folder that was there before.
const SHORTEST_SESSION_ID = 16;

export function lookerOf(event: HookEvent, shell: ShellCall, context: HookContext): Looker {
  const { sessionId = '' } = event;
  return lookerFor(commandLineOf(shell), shell.dialect, {
    cwd: shell.isFolderHidden ? undefined : event.cwd,
    env: context.env,
    readsDisk: context.readsDisk,
    limitMs: context.lookLimitMs,
    *steps() {
      const transcript = context.openTranscript(event);
      if (transcript) yield* stepsOf(transcript, event);
    },
    scratchFolderEnd: sessionId.length >= SHORTEST_SESSION_ID ? `${sessionId}/scratchpad` : undefined,
  });
}

/** Last first. A subagent's work stands where it reported back. */
function* stepsOf(transcript: Transcript, event: HookEvent, followed = new Set<string>()): Generator<PastStep> {
  for (const entry of transcript.ownEntries()) {
    const time = Date.parse(entry.time);
    const cwd = entry.cwd || event.cwd;
    if (entry.kind === 'shell' && !isCallOf(event, entry)) {
      const { command, dialect, byUser = false } = entry;
      yield { kind: 'command', time, cwd, command, dialect, byUser, result: lazy(() => resultOf(entry.result())) };
    } else if (entry.kind === 'edit') {
      const isAbsolute = /^([/\\]|[a-z]:)/i.test(entry.path);
      const path = plainPath(isAbsolute ? entry.path : `${cwd}/${entry.path}`, cwd);
      const rewrite = entry.rewrite?.();
      const isNew = rewrite && rewrite.before === undefined ? undefined : rewrite?.before === '';
      yield { kind: 'write', time, path, isNew, endTime: Date.parse(rewrite?.endTime ?? '') };
    } else if (entry.kind === 'delegation') {
      const { agentId = '', worktree, finishedAt } = entry;
      const subagent = finishedAt === undefined || followed.has(agentId) ? undefined : transcript.subagent(agentId);
      if (subagent) {
        followed.add(agentId);
        // Its prompt is not the user's, and it may have been resumed since.
        for (const step of stepsOf(subagent, event, followed))
          if (step.kind !== 'prompt' && !(step.time > Date.parse(finishedAt ?? ''))) yield step;
      }
      if (worktree) yield { kind: 'worktree', time, path: plainPath(worktree.path), branch: worktree.branch };
      yield { kind: 'unseen', time };
    } else {
      yield { kind: entry.kind === 'prompt' || entry.kind === 'unseen' ? entry.kind : 'other', time };
    }
  }
}

function resultOf({ ending, exitCode, output, endTime = '' }: ShellResult): PastResult | undefined {
  if (ending === 'refused') return undefined;
  return { exitCode: ending === 'exited' ? exitCode : undefined, output, endTime: Date.parse(endTime) };
}
