// Follows a list of processes that is chosen by name to the command that ends them.
import { type Command, type CommandLine, lists } from '../../shell/index.ts';
import type { Span } from '../../system/index.ts';
import { isHelpOrDryRun } from '../data.ts';
import { killerFinder, type KillerFinder } from './killers.ts';
import { namesIn, patternsKeptBy, patternsOf, signalOf } from './names.ts';

/** Every process of one name is sent a signal. The span reaches from where they are chosen to where they are ended. */
export interface Kill extends Span {
  readonly name: string;
  /** A server takes this signal as a request to reload, and most other programs end. */
  readonly hangsUp: boolean;
  /** The command that stands for it: the first of a pipeline, or else the one that sends the signal. */
  readonly command: Command;
}

/** Commands that list processes, and those that they are piped into. */
type Stages = readonly (readonly Command[])[];

const KILLERS = 'kill pkill killall fkill taskkill tskill stop-process spps';
const LISTERS = 'ps pgrep pidof lsof tasklist wmic get-process gps get-ciminstance get-wmiobject';
const HARMLESS_SIGNALS = '0 USR1 USR2 CONT WINCH INFO';
const READS_PROCESS = /\/proc\/|\b(pwdx|lsof|ps)\b|\.(path|commandline|mainwindowtitle|starttime|parent)\b/i;

export function killsByName(line: CommandLine): Kill[] {
  const killers = line.commands.filter(endsProcesses);
  if (killers.length === 0 && !line.source.toLowerCase().includes('kill')) return [];
  const loops = loopLists(line.source);
  const direct = killers.flatMap((killer) => {
    const patterns = patternsOf(asCmdlet(killer))?.flatMap((one) => loops.get(one.replace(/[{}]/g, '')) ?? one);
    return killsOf(patterns, killer, killer, [killer]);
  });
  const killerOf = killerFinder(line, new Set(killers));
  return direct.concat(listingsOf(line).flatMap((stages) => killsOfListing(stages, killerOf, line)));
}

/** `node` and `deno` for `$name`, in `for name in node deno; do`. */
function loopLists(source: string): Map<string, string[]> {
  const loops = source.matchAll(/\bfor (\w+) in ([\w. -]{1,200})[;\n]/g);
  return new Map(Array.from(loops, ([, name = '', words = '']) => [`$${name}`, words.split(' ')]));
}

function endsProcesses(command: Command): boolean {
  const { program, words } = command;
  const terminates = () => words.some(({ value }) => /^(delete|terminate)$/i.test(value));
  const isKiller =
    lists(`${KILLERS} remove-ciminstance`, program) ||
    (lists('wmic invoke-cimmethod invoke-wmimethod', program) && terminates());
  return isKiller && !isHelpOrDryRun(command) && !lists(HARMLESS_SIGNALS, signalOf(command) ?? '');
}

/** Each pipeline that starts with a list of processes, and each such list that is not piped. */
function listingsOf({ commands, pipelines }: CommandLine): Stages[] {
  const isLister = (command: Command | undefined) => lists(LISTERS, command?.program ?? '');
  const piped = pipelines.filter(([first]) => isLister(first?.at(-1)));
  const sources = new Set(piped.map(([first]) => first?.at(-1)));
  return [...piped, ...commands.filter((one) => isLister(one) && !sources.has(one)).map((one) => [[one]])];
}

function killsOfListing([first = [], ...later]: Stages, killerOf: KillerFinder, line: CommandLine): Kill[] {
  const lister = first.at(-1);
  if (!lister) return [];
  const rest = later.flat();
  const filters = [patternsOf(asCmdlet(lister)), ...rest.map(patternsKeptBy)].filter((one) => one !== undefined);
  // A second filter leaves only some processes of that name.
  const patterns = new Set(filters.map(String)).size === 1 ? filters[0] : undefined;
  if (!patterns?.length) return [];

  const last = rest.at(-1) ?? lister;
  const piped = rest.find(endsProcesses) ?? rest.find(killsItsInput);
  if (piped) return checksEach(lister, piped, line.source) ? [] : killsOf(patterns, piped, lister, [lister, last]);

  const killer = killerOf(lister);
  return killer && !checksEach(last, killer, line.source) ? killsOf(patterns, killer, killer, [lister, killer]) : [];
}

/** Whether a loop looks at each process, such as at its folder, and ends only some. */
function checksEach(listing: Span, { within, joinedBy, start, dialect }: Command, source: string): boolean {
  const between = source.slice(listing.end, start);
  const isConditional =
    dialect === 'powershell'
      ? /\bif\b/i.test(between)
      : within.includes('loop') && (within.at(-1) === 'branch' || joinedBy === '&&' || /\bcontinue\b/.test(between));
  return isConditional && READS_PROCESS.test(between);
}

/** The stage `ForEach-Object Kill`, or an `awk` that prints or runs `kill`. */
function killsItsInput({ program, words }: Command): boolean {
  const pattern = lists('awk gawk', program) ? /"kill / : /^kill$/i;
  return lists('awk gawk foreach-object %', program) && words.some(({ text }) => pattern.test(text));
}

/** In PowerShell, `ps` and `kill` are other names for its own commands. */
function asCmdlet(command: Command): Command {
  const isAlias = command.dialect === 'powershell' && lists('ps kill', command.program);
  return isAlias ? { ...command, program: 'get-process' } : command;
}

function killsOf(patterns: readonly string[] = [], killer: Command, command: Command, parts: readonly Span[]): Kill[] {
  const hangsUp = lists('HUP 1', signalOf(killer) ?? '');
  const span = { start: Math.min(...parts.map(({ start }) => start)), end: Math.max(...parts.map(({ end }) => end)) };
  return patterns.flatMap(namesIn).flatMap((name) => (name === '' ? [] : { ...span, name, hangsUp, command }));
}
