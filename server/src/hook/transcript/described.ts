// A turn as a person describes it, so that the ledger can judge a message that no agent wrote.
import { quote, UserError } from '../../system/index.ts';
import type { ShellResult, TranscriptEntry } from './entry.ts';
import type { Transcript } from './transcript.ts';

interface DescribedStep {
  readonly verb: string;
  readonly subject: string;
  readonly output: string[];
}

const STEP = /^(edit|pass|fail)(?:ed)?(?::\s*|\s+)(\S.*)$/i;
const SECOND_MS = 1000;

/**
 * One step to a line, oldest first: `edited PATH`, `passed COMMAND` or `failed COMMAND`. Indented lines below a command
 * are what it printed. Any other line is a UserError.
 */
export function describedTurn(description: string, cwd: string): Transcript {
  const steps = stepsOf(description);
  const now = Date.now();
  const timeOf = (index: number) => new Date(now - (steps.length - index) * SECOND_MS).toISOString();
  const entries: TranscriptEntry[] = [
    { kind: 'prompt', text: '', time: timeOf(-1), cwd },
    ...steps.map((step, index) => entryOf(step, timeOf(index), cwd)),
  ];
  return { ownEntries: () => entries.toReversed(), subagent: () => undefined };
}

function stepsOf(description: string): DescribedStep[] {
  const steps: DescribedStep[] = [];
  for (const [index, line] of description.split(/\r\n?|\n/).entries()) {
    const text = line.trim();
    if (text === '') continue;
    const last = steps.at(-1);
    const [, verb, subject] = STEP.exec(text) ?? [];
    // "FAIL cart.test.js" and "pass 12" are what runners print.
    if (last && last.verb !== 'edit' && /^\s/.test(line) && !/^(?:edit|pass|fail)ed [a-z.]/.test(text))
      last.output.push(text);
    else if (verb && subject)
      steps.push({ verb: verb.toLowerCase(), subject: subject.replace(/^`([^`]+)`$/, '$1'), output: [] });
    else
      throw new UserError(
        `Line ${index + 1} of the steps, ${quote(text)}, is not "edited PATH", "passed COMMAND" or "failed COMMAND".`,
      );
  }
  return steps;
}

function entryOf({ verb, subject, output }: DescribedStep, time: string, cwd: string): TranscriptEntry {
  if (verb === 'edit') return { kind: 'edit', time, cwd, path: subject, replacements: [] };
  const result: ShellResult = {
    ending: 'exited',
    exitCode: verb === 'pass' ? 0 : 1,
    output: output.join('\n'),
    isOutputLost: output.length === 0,
    endTime: time,
  };
  return { kind: 'shell', time, cwd, command: subject, dialect: 'posix', result: () => result, laterReadsOf: () => [] };
}
