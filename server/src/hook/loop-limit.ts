import { rmSync, statSync } from 'node:fs';
import { orUndefined } from '../system/index.ts';
import { type Decision, isGuard, waive } from './decision.ts';
import { type AgentTask, CLOSING_EVENTS, type HookEvent } from './event.ts';
import type { HookContext } from './rule.ts';
import { stateFile, writeStateFile } from './state-files.ts';

const BLOCK_LIMIT = 2;

/**
 * Counts a block, or waives it once a turn or a task has reached the limit. A host's own limit may be reset by any
 * tool call, so the hook must end a loop itself. Two installs keep their own counts, unless only one of them
 * answers each event.
 */
export function limitLoops(decision: Decision, event: HookEvent, { env, hookFolder }: HookContext): Decision {
  if (decision.verdict !== 'block') return decision;
  const counter = (...subject: (string | undefined)[]) =>
    stateFile(env, 'counters', [event.delivery ? '' : hookFolder, event.sessionId, event.name, ...subject]);

  if (CLOSING_EVENTS.includes(event.name)) {
    const notice = countInTurn(event, counter(event.subagent?.id, event.promptId));
    return notice === undefined ? decision : waive(decision, notice);
  }
  if (event.name === 'PreToolUse' && !decision.objections.some(({ rule }) => isGuard(rule))) {
    const refusals = addOne(counter(event.subagent?.id, event.promptId)) ?? 0;
    if (refusals > BLOCK_LIMIT)
      return waive(decision, 'Its claims were refused twice in this turn, so it now goes ahead.');
  }
  if (event.task && event.sessionId !== undefined) {
    const refusals = addOne(counter(taskKey(event, event.task))) ?? 0;
    if (refusals > BLOCK_LIMIT) return waive(decision, 'This task was refused twice already, so it now goes ahead.');
  }
  return decision;
}

/** Returns why the block must be waived, if it must. */
function countInTurn({ stopHookActive, tentative }: HookEvent, counter: string): string | undefined {
  if (stopHookActive === false) {
    addOne(counter, { restart: true });
    return undefined;
  }
  const blocks = tentative ? nextCount(counter) : addOne(counter, { mustExist: stopHookActive });
  if (blocks === undefined) return 'The blocks of this turn cannot be counted, so it ends here to rule out a loop.';
  return blocks > BLOCK_LIMIT ? 'This turn was blocked twice already, so it ends here.' : undefined;
}

/** A refused task is never created, so its id says nothing about the next attempt; its subject does. */
function taskKey(event: HookEvent, task: AgentTask): string {
  const [subject = ''] = task.text.split('\n', 1);
  return event.name === 'TaskCompleted' ? (task.id ?? subject) : subject;
}

/** A counter is a file with one byte for each block, so hooks that run at once lose no count. */
function addOne(counter: string, { restart = false, mustExist = false } = {}): number | undefined {
  return orUndefined(() => {
    if (mustExist) statSync(counter);
    if (restart) rmSync(counter, { force: true });
    return append(counter, '.');
  });
}

/** It writes nothing, but finds out whether it could. */
function nextCount(counter: string): number | undefined {
  return orUndefined(() => append(counter, '') + 1);
}

function append(counter: string, marks: string): number {
  writeStateFile(counter, marks, 'a');
  return statSync(counter).size;
}
