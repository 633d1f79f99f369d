// Finds the variables that a command takes from outside its line, whose values no entry can hold.
import { type Command, type CommandLine, lists, type Word } from '../shell/index.ts';
import type { Span } from '../system/index.ts';
import { endOfChain } from './scoped-line.ts';

interface Variable {
  readonly name: string;
  /** Where it is used, or from where on it is set. */
  readonly at: number;
}

const USE = /\$\{?(!?(?:env:)?[a-z_]\w*)/gi;
const LOOP_VARIABLE = /\b(?:for|select)\s+(\w+)\s+in\b/g;
const POWERSHELL_SETTING = /\$((?:env:)?\w+)(?=\s*=|\s+in\b)/gi;
/** The user, the folder or the pipeline fixes these. */
const FIXED = 'HOME PWD _ home pwd env:home env:userprofile psitem true false null';

/** The first variable that `span` uses and that the line has not set by then, whenever `command` runs. */
export function outsideVariable(line: CommandLine, command: Command, span: Span): string | undefined {
  const { source, commands } = line;
  const isPowerShell = [...command.wrappers, command].some(({ dialect }) => dialect === 'powershell');
  const fold = (name: string) => (isPowerShell ? name.toLowerCase() : name);
  const settings = [
    ...commands.filter((one) => alwaysRunsBefore(one, command, source)).flatMap(variablesSetBy),
    ...namesIn(source, LOOP_VARIABLE),
    ...(isPowerShell ? namesIn(source, POWERSHELL_SETTING) : []),
  ];
  const isSet = ({ name, at }: Variable) =>
    lists(FIXED, fold(name)) || settings.some((set) => fold(set.name) === fold(name) && set.at <= at);
  const inert = literalWords(line);
  const isExpanded = ({ at }: Variable) => !inert.some(({ start, end }) => start <= at && at < end);
  return namesIn(source, USE).find((use) => use.at >= span.start && use.at < span.end && isExpanded(use) && !isSet(use))
    ?.name;
}

function namesIn(source: string, pattern: RegExp): Variable[] {
  return Array.from(source.matchAll(pattern), ({ 1: name = '', index }) => ({ name, at: index }));
}

/** Words in which a `$` is text. A script that is handed to another shell is not one of them. */
function literalWords({ source, commands }: CommandLine): Word[] {
  const wrappers = new Set(commands.flatMap((command) => command.wrappers));
  return commands
    .filter((command) => !wrappers.has(command))
    .flatMap(({ words, assignments, redirects }) => [
      ...words,
      ...assignments,
      ...redirects.map(({ target }) => target),
    ])
    .filter(({ literal, text, start, end }) => literal && source.slice(start, end) === text);
}

function variablesSetBy({ program, words, assignments }: Command): Variable[] {
  const args = words.slice(1);
  if (program === 'read') return args.map(({ value, end }) => ({ name: value, at: end }));
  const assigning = words.length === 0 ? assignments : lists('export local declare readonly', program) ? args : [];
  return assigning.flatMap(({ value, end }) => {
    const name = /^(\w+)=/.exec(value)?.[1];
    return name === undefined ? [] : { name, at: end };
  });
}

/** Whether `setter` is in no subshell or branch that `command` is outside of, and cannot be skipped on the way. */
function alwaysRunsBefore(setter: Command, command: Command, source: string): boolean {
  const startsWith = <Item>(whole: readonly Item[], head: readonly Item[]) =>
    head.every((item, index) => whole[index] === item);
  const around = setter.within.filter((construct) => construct !== 'condition');
  const isCertain =
    setter.joinedBy === '&&' ? endOfChain(source, setter.end) >= command.start : setter.joinedBy !== '||';
  return isCertain && startsWith(command.within, around) && startsWith(command.wrappers, setter.wrappers);
}
