// When a session's agent was running something.
import type { PastStep } from './step.ts';

/** Either end is NaN where the transcript does not say. */
export interface Period {
  readonly start: number;
  readonly end: number;
}

// A host may write a call's record after the call has begun, and some clocks count whole seconds.
export const SLACK_MS = 2000;

export function covers({ start, end }: Period, time: number, slack = SLACK_MS): boolean {
  return time >= start - slack && time <= end + slack;
}

export class Timeline {
  /** `steps` are oldest first. */
  constructor(private readonly steps: readonly PastStep[]) {}

  periodOf(at: number): Period {
    const { steps } = this;
    const step = steps[at];
    const time = step?.time ?? NaN;
    // A host names a subagent's worktree only when that reports back.
    if (step?.kind === 'worktree') return { start: steps.find((one) => one.time > 0)?.time ?? NaN, end: time };
    const end = step?.kind === 'command' ? step.result()?.endTime : step?.kind === 'write' ? step.endTime : undefined;
    if (end) return { start: time, end };
    // A host that records one time for a call may record that of its end.
    const previous = steps.findLast((other, index) => index < at && other.time < time);
    const next = steps.find((other, index) => index > at && other.time > time);
    return { start: previous?.time ?? time, end: next?.kind === 'prompt' ? time : (next?.time ?? Infinity) };
  }

  /** Those of the calls since `start` that may have written files. What they left running does not count. */
  busyPeriods(start: number): Period[] {
    return this.steps.flatMap((step, at) => {
      const mayWrite = step.kind === 'command' ? !step.byUser : step.kind === 'write' || step.kind === 'unseen';
      return mayWrite && !(step.time < start) && (step.kind !== 'command' || step.result()) ? this.periodOf(at) : [];
    });
  }

  /** Tells whether the transcript shows that the agent ran nothing at a time, from `start` on. */
  idleTest(start: number): (time: number) => boolean {
    const busy = this.busyPeriods(start);
    const lastRecord = this.steps.findLast(({ time }) => time > 0)?.time ?? NaN;
    return (time) => time > start && time < lastRecord && !busy.some((period) => covers(period, time));
  }
}
