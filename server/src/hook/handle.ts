import { appendFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Environment, keepNewestFiles, makePrivateFolder, messageOf, stateFolder } from '../system/index.ts';
import { logBlock } from './block-log.ts';
import { type LoadedContext, withFaults } from './context.ts';
import { decideInTime } from './decide.ts';
import { decideUnchecked, type Decision, isGuard, waive, withNotices } from './decision.ts';
import { type AgentTask, CLOSING_EVENTS, type HookEvent } from './event.ts';
import { pausedUntil, pauseNotice } from './pause.ts';
import type { HookContext, HookRule } from './rule.ts';

const BLOCK_LIMIT = 2;
const COUNTERS_KEPT = 200;

/**
 * Decides on a live event, and applies what is stored between events: the pause, the loop limit and the block log.
 * `whyUnchecked` says that the event could not be read whole, so that no rule can judge it.
 */
export function handleEvent(
  event: HookEvent,
  context: LoadedContext,
  rules: readonly HookRule[],
  whyUnchecked?: string,
): Decision {
  const judged = whyUnchecked
    ? decideUnchecked(event, whyUnchecked, context.config)
    : decideInTime(event, context, rules);
  const notices = event.name === 'SessionStart' ? startNotices(context, rules) : [];
  const reported = withFaults(withNotices(judged, notices), context);
  const decision = limitLoops(applyPause(reported, event, context), event, context);
  return logged(decision, event, context);
}

function startNotices(context: HookContext, rules: readonly HookRule[]): string[] {
  // Reading every entry finds the faults that would otherwise show only when a rule needs the entry.
  context.packs.allEntries();
  return context.host.wiringNotices(
    context,
    rules.filter(({ name }) => context.config.rules[name] !== 'off'),
  );
}

/** A pause shows when a session starts, when a turn ends, and whenever it lets something through. */
function applyPause(decision: Decision, event: HookEvent, { env, projectFolder, hookFolder }: HookContext): Decision {
  const worthSaying = decision.objections.length > 0 || event.name === 'SessionStart' || event.name === 'Stop';
  const until = worthSaying ? pausedUntil(env, projectFolder) : undefined;
  return until === undefined ? decision : waive(decision, pauseNotice(until, hookFolder));
}

function logged(decision: Decision, event: HookEvent, { env, projectFolder }: HookContext): Decision {
  try {
    if (decision.objections.length > 0) logBlock(decision, event, env, projectFolder);
    return decision;
  } catch (error) {
    return withNotices(decision, [`The block log cannot be written: ${messageOf(error)}`]);
  }
}

/**
 * Counts a block, or waives it once a turn or a task has reached the limit. A host's own limit may be reset by any
 * tool call, so the hook must end a loop itself. `hookFolder` keeps the counts of two installs apart.
 */
function limitLoops(decision: Decision, event: HookEvent, { env, hookFolder }: HookContext): Decision {
  if (decision.verdict !== 'block') return decision;
  const counter = (...subject: (string | undefined)[]) =>
    counterFile(env, [hookFolder, event.sessionId, event.name, ...subject]);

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
function countInTurn({ stopHookActive }: HookEvent, counter: string): string | undefined {
  if (stopHookActive === false) {
    addOne(counter, { restart: true });
    return undefined;
  }
  const blocks = addOne(counter, { mustExist: stopHookActive });
  if (blocks === undefined) return 'The blocks of this turn cannot be counted, so it ends here to rule out a loop.';
  return blocks > BLOCK_LIMIT ? 'This turn was blocked twice already, so it ends here.' : undefined;
}

/** A refused task is never created, so its id says nothing about the next attempt; its subject does. */
function taskKey(event: HookEvent, task: AgentTask): string {
  const [subject = ''] = task.text.split('\n', 1);
  return event.name === 'TaskCompleted' ? (task.id ?? subject) : subject;
}

function counterFile(env: Environment, key: readonly (string | undefined)[]): string {
  const name = process.getBuiltinModule('node:crypto').hash('sha256', JSON.stringify(key)).slice(0, 32);
  return join(stateFolder(env), 'counters', name);
}

/** A counter is a file with one byte for each block, so hooks that run at once lose no count. */
function addOne(counter: string, { restart = false, mustExist = false } = {}): number | undefined {
  try {
    if (mustExist) statSync(counter);
    const folder = makePrivateFolder(join(counter, '..'));
    if (restart) rmSync(counter, { force: true });
    appendFileSync(counter, '.', { mode: 0o600 });
    keepNewestFiles(folder, COUNTERS_KEPT);
    return statSync(counter).size;
  } catch {
    return undefined;
  }
}
