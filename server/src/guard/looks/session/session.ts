// What a session did, by its transcript.
import { type Command, readCommandLine } from '../../../shell/index.ts';
import { LIMITS } from '../../../system/index.ts';
import type { Deadline } from '../finding.ts';
import { HERE, startFoldersOf } from '../site.ts';
import { containerFactsOf } from './container-facts.ts';
import { databaseFactsOf } from './database-facts.ts';
import { ANY, CREATIONS, type Fact, type What } from './fact.ts';
import { branchAt, gitFactsOf } from './git-facts.ts';
import { pathFactsOf } from './path-facts.ts';
import { Run } from './run.ts';
import type { PastCommand, PastStep } from './step.ts';
import { type Period, Timeline } from './timeline.ts';

export interface DatedFact extends Fact {
  /** Counts the prompts before it. */
  readonly turn: number;
  /** Of the call. */
  readonly period: () => Period;
}

export interface Session {
  /** Oldest first. */
  readonly facts: readonly DatedFact[];
  readonly turn: number;
  readonly timeline: Timeline;
  /** The first command that has a name in it or in its output. Undefined if the start was left unread. */
  readonly firstMentionOf: (name: string) => string | undefined;
}

/** `lastFirst` need not be read to its end, since only what follows a creation can undo it. */
export function readSession(lastFirst: Iterable<PastStep>, home: string | undefined, deadline: Deadline): Session {
  const stopAt = deadline.left() / 2;
  const read: { step: PastStep; facts: Fact[] }[] = [];
  let isWhole = true;
  for (const step of lastFirst) {
    isWhole = read.length < LIMITS.lookSteps && deadline.left() >= stopAt;
    if (!isWhole) break;
    read.push({ step, facts: factsOfStep(step, home) });
  }

  const steps = read.reverse().map(({ step }) => step);
  const timeline = new Timeline(steps);
  let turn = 0;
  const facts = read.flatMap((one, at) => {
    if (one.step.kind === 'prompt') turn++;
    return one.facts.map((fact) => ({ ...fact, turn, period: () => timeline.periodOf(at) }));
  });
  const firstMentionOf = (name: string) => {
    const mentions = (step: PastCommand) => step.command.includes(name) || step.result()?.output.includes(name);
    return isWhole ? steps.filter((step) => step.kind === 'command').find(mentions)?.command : undefined;
  };
  return { facts, turn, timeline, firstMentionOf };
}

/** What commands do that are not the agent's, or have not run yet. None of them makes anything its own. */
export function otherFactsOf(commands: readonly Command[], run: Run): Fact[] {
  const facts = factsOf(commands, run).map((fact): Fact =>
    fact.what === 'written' ? { ...fact, what: 'edited' } : fact,
  );
  return facts.filter(({ what }) => !CREATIONS.includes(what));
}

function factsOf(commands: readonly Command[], run: Run): Fact[] {
  return commands.flatMap((command) => [
    ...pathFactsOf(command, run),
    ...(command.program === 'git' ? gitFactsOf(command, run) : []),
    ...containerFactsOf(command, run),
    ...databaseFactsOf(command, run),
  ]);
}

function factsOfStep(step: PastStep, home: string | undefined): Fact[] {
  const pathFact = (name: string, what: What): Fact => ({ kind: 'path', scope: HERE, name, what });
  switch (step.kind) {
    case 'write':
      if (step.isNew) return [pathFact(step.path, 'made')];
      return [pathFact(step.path, 'edited'), ...(step.isNew === undefined ? [pathFact(step.path, 'named')] : [])];
    case 'worktree':
      return [
        pathFact(step.path, 'made'),
        ...(step.branch ? [{ ...branchAt(HERE, step.branch), what: 'made' } as const] : []),
      ];
    case 'command': {
      const line = readCommandLine(step.command, step.dialect, { unrollsLoops: true });
      if (line.limit !== undefined) return [pathFact(ANY, 'foreign')];
      const start = startFoldersOf(line, step.cwd, home);
      const facts = step.byUser
        ? otherFactsOf(line.commands, new Run(line, start))
        : factsOf(line.commands, new Run(line, start, step.result));
      return facts.length > 0 && step.result() ? facts : [];
    }
    default:
      return [];
  }
}
