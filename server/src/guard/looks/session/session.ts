// What a session made, by its transcript, and when its agent was at work.
import { type Command, type CommandLine, readCommandLine } from '../../../shell/index.ts';
import { LIMITS } from '../../../system/index.ts';
import { containerFactsOf } from '../containers.ts';
import { databaseFactsOf } from '../database.ts';
import type { Deadline } from '../finding.ts';
import { HERE } from '../site.ts';
import { ANY, type Fact } from './fact.ts';
import { branchAt, gitFactsOf } from './git-facts.ts';
import { pathFactsOf } from './path-facts.ts';
import { Run } from './run.ts';
import type { PastCommand, PastStep } from './step.ts';

export interface Period {
  readonly start: number;
  readonly end: number;
}

// A host may write a call's record after the call has begun, and some clocks count whole seconds.
export const SLACK_MS = 2000;

export function covers({ start, end }: Period, time: number, slack = SLACK_MS): boolean {
  return time >= start - slack && time <= end + slack;
}

export interface DatedFact extends Fact {
  /** Counts the prompts before it. */
  readonly turn: number;
  /** Of the call. Either end is NaN where the transcript does not say. */
  readonly period: () => Period;
}

/** The last steps of a session, oldest first. */
export class Session {
  readonly facts: DatedFact[] = [];
  readonly steps: PastStep[] = [];
  /** False when earlier steps were left unread. */
  private readonly isWhole: boolean;
  turn = 0;

  /** `steps` come last first. Reading the last ones is enough, since only what follows a creation can undo it. */
  constructor(steps: Iterable<PastStep>, home: string | undefined, deadline: Deadline) {
    const stopAt = deadline.left() / 2;
    const read: { step: PastStep; facts: Fact[] }[] = [];
    let isWhole = true;
    for (const step of steps) {
      isWhole = read.length < LIMITS.lookSteps && deadline.left() >= stopAt;
      if (!isWhole) break;
      read.push({ step, facts: factsOfStep(step, home) });
    }
    this.isWhole = isWhole;
    for (const [at, { step, facts }] of read.reverse().entries()) {
      this.steps.push(step);
      if (step.kind === 'prompt') this.turn++;
      // A host names a subagent's worktree only when that reports back.
      const period = step.kind === 'worktree' ? () => this.soFar() : () => this.periodOf(at);
      for (const fact of facts) this.facts.push({ ...fact, turn: this.turn, period });
    }
  }

  private soFar(): Period {
    return { start: this.steps.find(({ time }) => time > 0)?.time ?? NaN, end: Infinity };
  }

  /** The first command that has a name in it or in its output. */
  firstMentionOf(name: string): string | undefined {
    const mentions = (step: PastCommand) => step.command.includes(name) || step.result()?.output.includes(name);
    return this.isWhole ? this.steps.filter((step) => step.kind === 'command').find(mentions)?.command : undefined;
  }

  /** Tells whether the transcript shows that the agent ran nothing at a time, from `start` on. */
  idleTest(start: number): (time: number) => boolean {
    const busy = this.busyPeriods(start);
    const lastRecord = this.steps.findLast(({ time }) => time > 0)?.time ?? NaN;
    return (time) => time > start && time < lastRecord && !busy.some((period) => covers(period, time));
  }

  /** The times since `start` at which the agent, or something that it started in that turn, could write files. */
  busyPeriods(start: number): Period[] {
    const { steps } = this;
    return steps.flatMap((step, at) => {
      if (step.kind === 'prompt' || step.kind === 'other' || step.time < start) return [];
      if (step.kind === 'command' && (step.byUser || !step.result())) return [];
      const goesOn = step.kind === 'unseen' || (step.kind === 'command' && staysRunning(step));
      if (!goesOn) return this.periodOf(at);
      const nextPrompt = steps.findIndex(({ kind }, index) => index > at && kind === 'prompt');
      return { start: step.time, end: steps[nextPrompt - 1]?.time ?? Infinity };
    });
  }

  private periodOf(at: number): Period {
    const { steps } = this;
    const step = steps[at];
    const time = step?.time ?? NaN;
    const end = step?.kind === 'command' ? step.result()?.endTime : step?.kind === 'write' ? step.endTime : undefined;
    if (end) return { start: time, end };
    // A host that records one time for a call may record that of its end.
    const previous = steps.findLast((other, index) => index < at && other.time < time);
    const next = steps.find((other, index) => index > at && other.time > time);
    return { start: previous?.time ?? time, end: next?.time ?? Infinity };
  }
}

/** What the commands of a line do, as far as `run` shows. */
export function factsOf(commands: readonly Command[], run: Run): Fact[] {
  return commands.flatMap((command) => [
    ...pathFactsOf(command, run),
    ...(command.program === 'git' ? gitFactsOf(command, run) : []),
    ...containerFactsOf(command, run),
    ...databaseFactsOf(command, run),
  ]);
}

function factsOfStep(step: PastStep, home: string | undefined): Fact[] {
  switch (step.kind) {
    case 'write':
      return [
        {
          kind: 'path',
          scope: HERE,
          name: step.path,
          what: step.isNew ? 'made' : step.isNew === undefined ? 'named' : 'edited',
        },
      ];
    case 'worktree': {
      const { path, branch } = step;
      const branches = branch ? [branchAt(HERE, branch)] : [];
      return [{ kind: 'path', scope: HERE, name: path } as const, ...branches].map((one) => ({ ...one, what: 'made' }));
    }
    case 'command': {
      const line = readCommandLine(step.command, step.dialect, { unrollsLoops: true });
      if (line.limit !== undefined) return [{ kind: 'path', scope: HERE, name: ANY, what: 'foreign' }];
      const facts = factsOf(
        line.commands,
        new Run(line, { cwd: step.cwd, home }, step.byUser ? undefined : step.result),
      );
      const kept = step.byUser ? facts.filter(({ what }) => what !== 'named') : facts;
      return kept.length > 0 && step.result() ? kept : [];
    }
    default:
      return [];
  }
}

function staysRunning(step: PastCommand): boolean {
  const inBackground = ({ commands }: CommandLine) => commands.some(({ within }) => within.includes('background'));
  const { command, dialect, result } = step;
  return (
    result()?.isRunning === true || (/[^&>]&[^&>]|&$/.test(command) && inBackground(readCommandLine(command, dialect)))
  );
}
