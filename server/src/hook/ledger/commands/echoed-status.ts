import type { Command } from '../../../shell/index.ts';

const OWN_STATUS = /\$\?/;
const FIRST_STAGE_STATUS = /\$\{PIPESTATUS\[0\]\}|\$\{?pipestatus\[1\]\}?/;
const SAYS_FAILED = /fail|error/i;

/**
 * The exit status that a line prints for one of its commands: `a; echo "exit $?"`, or `a && echo ok || echo FAILED`.
 * `isHidden` says that `$?` is not the command's own, as in a pipeline.
 */
export function echoedExitCode(
  command: Command,
  line: readonly Command[],
  output: string,
  isHidden: boolean,
): number | undefined {
  const [next, second] = line.slice(line.indexOf(command) + 1).filter(({ joinedBy }) => joinedBy !== '|');
  const said = echoedText(next);
  if (!next || said === undefined || command.within.includes('loop')) return undefined;
  // Where a line says the same thing twice, there is no telling which is whose.
  if (line.filter((each) => echoedText(each) === said).length > 1) return undefined;
  const lines = output.split('\n').map((text) => text.trim());

  const variable = FIRST_STAGE_STATUS.exec(said) ?? (isHidden ? null : OWN_STATUS.exec(said));
  if (variable) return command.joinedBy === '|' ? undefined : numberAfter(said.slice(0, variable.index), lines);
  if (isHidden) return undefined;
  if (next.joinedBy === '&&' && lines.includes(said)) return 0;
  const complaint = echoedText([next, second].find((each) => each?.joinedBy === '||'));
  const isOwn = next.joinedBy !== ';' && complaint !== undefined && SAYS_FAILED.test(complaint);
  return isOwn && lines.includes(complaint) ? 1 : undefined;
}

function echoedText(command: Command | undefined): string | undefined {
  if (command?.program !== 'echo') return undefined;
  const words = command.words.slice(1).map(({ value }) => value);
  return words.join(' ').trim() || undefined;
}

function numberAfter(label: string, lines: readonly string[]): number | undefined {
  const number = label === '' ? /^\d{1,3}$/ : /^\d{1,3}\b/;
  const found = lines.findLast((text) => text.startsWith(label) && number.test(text.slice(label.length)));
  return found === undefined ? undefined : Number.parseInt(found.slice(label.length));
}
