import type { Packs, RunnerSection } from '../../../packs/index.ts';
import type { Command } from '../../../shell/index.ts';
import {
  type CommandKind,
  ecosystemOf,
  findLine,
  isCheck,
  isShortened,
  type OutputFilter,
  type OutputLine,
  plainOutput,
  type Purpose,
  type ScriptSummary,
} from '../../../tools/index.ts';
import type { ShellResult } from '../../transcript/entry.ts';
import type { ExitStatus } from './exit-status.ts';

export const FAILURE_SIGNS: readonly (readonly [RunnerSection, CommandKind])[] = [
  ['tests_failed', 'test'],
  ['failed_test', 'test'],
  ['build_failed', 'build'],
  ['lint_failed', 'lint'],
];
const PRINTS_NO_BLANK_LINE = 'go';

/** One command of a line that ran. The commands of a line share one exit status and one output. */
export interface Execution extends ReadOutput {
  readonly command: Command;
  /** Every command of its line. */
  readonly line: readonly Command[];
  readonly purpose: Purpose;
  readonly status: ExitStatus | undefined;
  readonly filter: OutputFilter;
  /** The commands that had to succeed for it to start. */
  readonly prerequisites: readonly Command[];
  /** The script or recipe that it leads to. */
  readonly script: () => ScriptSummary | undefined;
  /** What each other command of the line is for, leaving out those that check nothing. */
  readonly others: ReadonlyMap<Command, Purpose>;
  /** The line also changes the code, so that two runs on it may be a before and an after. */
  readonly changesCode: boolean;
  readonly result: ShellResult;
  readonly packs: Packs;
}

interface ReadOutput {
  /** As it was printed, with its blank lines. */
  readonly printed: string;
  /** As `plainOutput` gives it. */
  readonly output: string;
  /** A line of that output which the section describes. */
  readonly sign: (section: RunnerSection) => OutputLine | undefined;
}

export function readOutput(printed: string, packs: Packs): ReadOutput {
  const output = plainOutput(printed);
  const signs = new Map<RunnerSection, OutputLine | undefined>();
  return {
    printed,
    output,
    sign(section) {
      if (!signs.has(section)) signs.set(section, findLine(packs, section, output));
      return signs.get(section);
    },
  };
}

export function firstFailureSign({ sign }: ReadOutput): OutputLine | undefined {
  return FAILURE_SIGNS.reduce<OutputLine | undefined>((found, [section]) => found ?? sign(section), undefined);
}

export function otherChecks({ others }: Execution): Purpose[] {
  return [...others.values()].filter(({ kind }) => isCheck(kind));
}

/** Whether `head`, `tail` and the client let everything through. */
export function isUncut(execution: Execution): boolean {
  const { filter, printed, output } = execution;
  if (filter.isOpaque || isShortened(output)) return false;
  return lineCount(printed) + mostBlankLines(execution) < Math.min(filter.head, filter.tail);
}

/** Clients trim the blank lines at both ends of an output, which `head` and `tail` have counted. */
function mostBlankLines({ purpose, filter, sign, packs }: Execution): number {
  const part = sign('part_summary');
  if (filter.searches.length > 0 || (part && ecosystemOf(packs, part) === PRINTS_NO_BLANK_LINE)) return 0;
  // Mocha ends a failure with three.
  return purpose.kind === 'test' && !part ? 4 : 2;
}

export function lineCount(printed: string): number {
  return printed.trim() === '' ? 0 : printed.trim().split('\n').length;
}
