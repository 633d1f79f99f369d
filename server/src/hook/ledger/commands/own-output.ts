import type { Command } from '../../../shell/index.ts';
import { lineAt } from '../../../system/index.ts';
import { errorsOf, findAllIn, findIn } from '../../../tools/index.ts';
import { type Execution, FAILURE_SIGNS, firstFailureSign, readOutput } from './execution.ts';
import { echoedText } from './exit-status.ts';

/** An `echo` of the line, and the line of output that it printed. */
interface Heading {
  readonly command: Command;
  readonly index: number;
}

/** Jest and Vitest count files on one line and tests on the next, and a file can fail with no test failing. */
const COUNTS_FILES = /^test (?:suites|files)\b/i;

/**
 * The same run with only its own part of the line's output, where that part can be told and shows no failure. A failure
 * is still weighed against the whole line, which may have broken the code on purpose.
 */
export function withOwnOutput(execution: Execution): Execution {
  if (execution.status) return execution;
  const between = betweenHeadings(execution);
  const own = afterEarlierFailure(between) ?? between;
  return firstFailureSign(own) || own.sign('run_failed') ? execution : own;
}

function betweenHeadings(execution: Execution): Execution {
  const { command, line, filter, others, printed, result, packs } = execution;
  const lines = printed.split('\n');
  const headings = headingsIn(lines, line);
  if (headings.length === 0) return execution;

  const place = (each: Command) => line.indexOf(each);
  // Some clients put stderr after everything else, and a log is shown by a later command.
  const bounds = errorsOf(command) === 'with' && !filter.isOpaque ? headings : [];
  const before = bounds.findLast((heading) => place(heading.command) < place(command));
  const after = bounds.find((heading) => place(heading.command) > place(command));
  const isOwnLine = (_: string, index: number) =>
    index > (before?.index ?? -1) && index < (after?.index ?? Infinity) && !headings.some((h) => h.index === index);
  const isBetween = (other: Command) =>
    (!before || place(other) > place(before.command)) && (!after || place(other) < place(after.command));
  return {
    ...execution,
    ...readOutput(lines.filter(isOwnLine).join('\n'), packs),
    others: new Map([...others].filter(([other]) => isBetween(other))),
    // The line went on after this command, so how it ended is about a later one.
    result: after ? { ending: 'unclear', output: result.output } : result,
  };
}

function headingsIn(lines: readonly string[], commands: readonly Command[]): Heading[] {
  const headings: Heading[] = [];
  for (const command of commands) {
    const isPrintedOnce = command.within.every((construct) => construct === 'subshell');
    const said = isPrintedOnce && command.redirects.length === 0 ? echoedText(command) : undefined;
    const [start = '', ...variables] = said?.split('$') ?? [];
    if (start === '') continue;
    const from = headings.at(-1)?.index ?? -1;
    const isSaid = (text: string) => (variables.length > 0 ? text.startsWith(start) : text.trim() === start);
    const index = lines.findIndex((text, at) => at > from && isSaid(text));
    if (index >= 0) headings.push({ command, index });
  }
  return headings;
}

/** The last test run of a line prints last. A pass that follows every failure is its own. */
function afterEarlierFailure(execution: Execution): Execution | undefined {
  const { command, purpose, others, filter, output, packs } = execution;
  const rivals = [...others].filter(([, { kind }]) => kind === 'test' || kind === 'suite');
  const isLast = rivals.length > 0 && rivals.every(([other]) => other.start < command.start);
  if (purpose.kind !== 'test' || !isLast || filter.head < Infinity) return undefined;

  const sections = [...FAILURE_SIGNS.map(([section]) => section), 'run_failed' as const];
  const starts = sections.flatMap((section) => findAllIn(packs, section, output).at(-1)?.start ?? []);
  if (starts.length === 0) return undefined;
  const { start, end } = lineAt(output, Math.max(...starts));
  const failure = output.slice(start, end);
  // What is not a total of tests may be followed by the passes of the same run.
  const isTotal =
    !COUNTS_FILES.test(failure) && sections.some((each) => each !== 'failed_test' && findIn(packs, each, failure));
  const later = output.slice(end + 1).split('\n');
  const rest = readOutput(later.slice(isTotal ? 0 : 1).join('\n'), packs);
  return rest.sign('tests_passed') && { ...execution, ...rest, others: new Map() };
}
