// Which command is given the ids that another prints, by a substitution, on its input or through a variable.
import { type Command, type CommandLine, isFedArguments } from '../../shell/index.ts';

export type KillerFinder = (lister: Command) => Command | undefined;

const VARIABLE = /\$\{?(\w+)/g;
/** The text in front of a value that goes into a variable: `NAME=$(`, `for NAME in`, `$NAME =`. */
const RECEIVER = /(\w+)(?:\s*=|\s+in\s)[\s"$@(`{]*$/i;
const NEARBY = 80;

export function killerFinder({ commands, source }: CommandLine, killers: ReadonlySet<Command>): KillerFinder {
  const textBefore = (offset: number) => source.slice(Math.max(0, offset - NEARBY), offset);

  const byVariable = new Map<string, Command>();
  for (const killer of killers) {
    const piped = killer.joinedBy === '|' ? textBefore(killer.start).replace(/^[^]*[;&\n]/, '') : '';
    const given = [piped, ...killer.words.map(({ text }) => text)].join(' ');
    for (const [, name = ''] of given.matchAll(VARIABLE)) byVariable.set(name, killer);
  }
  // A variable may hand its value to another, such as that of a loop.
  for (const { 1: name = '', index } of Array.from(source.matchAll(VARIABLE)).reverse()) {
    const killer = byVariable.get(RECEIVER.exec(textBefore(index))?.[1] ?? '');
    if (killer) byVariable.set(name, killer);
  }

  // The commands of a substitution are listed right before the command that it stands in.
  const following = new Map<Command, Command | undefined>();
  let next: Command | undefined;
  for (const command of commands.toReversed()) {
    following.set(command, next);
    if (killers.has(command)) next = command;
  }

  return (lister) => {
    const { start, end } = lister;
    const killer = following.get(lister);
    if (killer?.words.some((word) => !word.literal && word.start <= start && end <= word.end)) return killer;
    const isFed = killer && (isFedArguments(killer) || killer.words.some(({ literal }) => !literal));
    if (isFed && /<\s+<\(\s*$/.test(textBefore(start))) return killer;
    // A PowerShell command starts at the variable that it is assigned to.
    const assigned =
      /^\$(\w+)(?:\s*=|\s+in\s)/i.exec(source.slice(start, start + NEARBY)) ?? RECEIVER.exec(textBefore(start));
    return byVariable.get(assigned?.[1] ?? '');
  };
}
