import type { Packs, RunnerSection } from '../../../packs/index.ts';
import type { Command } from '../../../shell/index.ts';
import type { ShellResult } from '../../transcript/entry.ts';
import type { Purpose } from '../step.ts';
import type { ExitStatus } from './exit-status.ts';
import type { Sign } from './output.ts';

/** One command of a line that ran. The commands of a line share one exit status and one output. */
export interface Execution {
  readonly command: Command;
  readonly purpose: Purpose;
  readonly status: ExitStatus | undefined;
  /** What each other command of the line is for, leaving out those that check nothing. */
  readonly others: ReadonlyMap<Command, Purpose>;
  /** The line also changes the code, so that two runs on it may be a before and an after. */
  readonly changesCode: boolean;
  readonly result: ShellResult;
  /** As `plainOutput` gives it. */
  readonly output: string;
  /** A line of that output which the section describes. */
  readonly sign: (section: RunnerSection) => Sign | undefined;
  readonly packs: Packs;
}
