import type { Command, Construct } from '../../shell/command.ts';

const HIDES_STATUS: readonly Construct[] = ['substitution', 'background', 'negation', 'condition', 'branch', 'loop'];
const CANNOT_FAIL = ['echo', 'printf', 'true', 'cd', 'export', 'head', 'tail', 'tee', 'cat'];

/** Whether the line can exit 0 only if this command did. */
export function successReaches(command: Command, line: readonly Command[]): boolean {
  if (command.joinedBy === '||' || hidesStatus(command, line)) return false;
  return commandsAfter(command, line).every(({ joinedBy }) => joinedBy === '&&' || joinedBy === '|');
}

/** The commands whose failure could be what made the line fail. */
export function suspectsOf(line: readonly Command[]): Command[] {
  const fallible = line.filter(({ words, program }) => words.length > 0 && !CANNOT_FAIL.includes(program));
  const lastListStart = line.findLastIndex((command) => isTopLevel(command) && !isChained(command));
  const lastList = new Set(line.slice(Math.max(0, lastListStart)));
  return fallible.filter((command) => lastList.has(command) && !hidesStatus(command, line));
}

/** Whether a pipe or a redirect may have kept some of the command's output from the transcript. */
export function isOutputCut({ within, redirects, wrappers }: Command): boolean {
  const allRedirects = [...redirects, ...wrappers.flatMap((wrapper) => wrapper.redirects)];
  return within.includes('piped') || allRedirects.some(({ access }) => access === 'overwrite' || access === 'append');
}

function hidesStatus({ within }: Command, line: readonly Command[]): boolean {
  if (within.some((construct) => HIDES_STATUS.includes(construct))) return true;
  return within.includes('piped') && !line.some(setsPipefail);
}

function setsPipefail({ program, words }: Command): boolean {
  return program === 'set' && words.some(({ value }) => value === 'pipefail') && !words[1]?.value.startsWith('+');
}

function commandsAfter(command: Command, line: readonly Command[]): Command[] {
  return line.slice(line.indexOf(command) + 1).filter(isTopLevel);
}

function isTopLevel({ within }: Command): boolean {
  return !within.includes('substitution');
}

function isChained({ joinedBy }: Command): boolean {
  return joinedBy === '&&' || joinedBy === '|';
}
