// Turns a command line into the normalised lines that pack entries see: unwrapped, unquoted and without data.
import {
  type ChangeKind,
  type Command,
  type CommandLine,
  type Dialect,
  fileChanges,
  leadingAssignments,
  lists,
  readCommandLine,
  readGlobalOptions,
  type Word,
} from '../shell/index.ts';
import { shorten, type Span } from '../system/index.ts';
import { withoutQuotes } from './as-written.ts';
import { dataWords, isHelpOrDryRun } from './data.ts';
import { killsByName } from './processes/kills.ts';
import { blankerFor, scriptIn, statementsOf } from './statements.ts';

/** One line that entries are tried on. */
export interface CommandView {
  readonly text: string;
  readonly command: Command;
  /** The line that an `allow/` entry for just this should match. */
  readonly subject: string;
  /** Its place in the line, where that is more than the command's. */
  readonly span?: Span;
}

export const STATEMENT_MARK = '<<<';

const COMMAND_SHOWN = 200;
const CHANGE_MARKS: Partial<Record<ChangeKind, string>> = { overwrite: '>', replace: '>', append: '>>', remove: 'rm' };

const KEYWORDS =
  /^[ \t]*(?:(?:if|then|elif|else|fi|for|while|until|do|done|case|esac|function|select|!|\[\[)(?:[ \t]+|$))+/gm;

/** What entries see of each command of a line. */
export function viewsOfLine(line: CommandLine): CommandView[] {
  const { commands, pipelines } = line;
  const lastClient = (stages: (typeof pipelines)[number]) => stages.findLastIndex((stage) => stage.some(blankerFor));
  const feedingClient = new Set(pipelines.flatMap((stages) => stages.slice(0, Math.max(0, lastClient(stages))).flat()));
  const views = commands.flatMap((command) => viewsOf(command, { outputRuns: feedingClient.has(command) }));
  return views.concat(viewsOfKills(line, views));
}

/** Each pipeline joined by bars, without the commands that have no subject. It is reported as the first of its commands. */
export function viewsOfPipelines(
  line: CommandLine,
  subjectOf: (command: Command) => string | undefined,
): CommandView[] {
  const depthOf = ({ within }: Command) => within.filter((construct) => construct === 'substitution').length;
  return line.pipelines.flatMap((stages) => {
    // A substitution in a stage feeds that stage's arguments, not the pipe.
    const depth = stages.flat().reduce((least, command) => Math.min(least, depthOf(command)), Infinity);
    const open = stages
      .map((stage) => stage.filter((command) => depthOf(command) === depth && subjectOf(command) !== undefined))
      .filter((stage) => stage.length > 0);
    const commands = open.flat();
    const command = commands[0];
    if (!command || open.length < 2) return [];
    const text = open.map((stage) => stage.map(subjectOf).join(' ; ')).join(' | ');
    return {
      text,
      command,
      subject: subjectOf(command) ?? '',
      span: { start: command.start, end: commands.at(-1)?.end ?? command.end },
    };
  });
}

/** What entries see of text with a syntax error: every command that it may contain, and then its lines as they are. */
export function viewsOfBrokenText({ source, unparsed, commands }: CommandLine): CommandView[] {
  const whole = { start: 0, end: source.length };
  return unparsed.flatMap((text) => {
    const guessed = commandsIn(text, commands[0]?.dialect ?? 'posix').map((one) => ({ ...one, ...whole }));
    const [command] = guessed;
    const raw = command ? text.split('\n').map((piece) => ({ text: piece, command, subject: piece.trim() })) : [];
    return [...guessed.flatMap((one) => viewsOf(one)), ...raw];
  });
}

/** `killall NAME` for each name of which the line ends every process, whatever tools it uses. */
function viewsOfKills(line: CommandLine, views: readonly CommandView[]): CommandView[] {
  const kills = killsByName(line);
  if (kills.length === 0) return [];
  const subjects = new Map(views.toReversed().map(({ command, subject }) => [command, subject]));
  return kills.map(({ name, hangsUp, command, start, end }) => {
    const text = oneLine(['killall', hangsUp ? '-HUP' : '', name]);
    const own = subjects.get(command) ?? '';
    // An exemption for `ps aux` would cover every name.
    return { text, command, subject: own.includes(name) ? own : text, span: { start, end } };
  });
}

/** The command, each file that it changes and each statement. `outputRuns` when it pipes into a database client. */
function viewsOf(command: Command, { outputRuns } = { outputRuns: false }): CommandView[] {
  const data = dataWords(command);
  if (isHelpOrDryRun(command, data)) return viewsOf({ ...command, program: '', words: [], input: undefined });

  const [name, ...args] = command.words;
  const blanker = blankerFor(command);
  const show = (word: Word) =>
    data.has(word) ? blanked(word) : blanker ? bareArgument(word, blanker) : asOneWord(word.resolved);
  const redirects = command.redirects
    .filter(({ access, target }) => access !== undefined && target.value !== '/dev/null')
    .map(({ access, target }) => `${access === 'read' ? '<' : access === 'append' ? '>>' : '>'} ${target.resolved}`);
  // A name that a variable holds is left as written, so that its arguments are not taken for a command.
  const program = command.program || (name?.value ?? '');

  const ending = [...frameworkMode(command), ...redirects];
  const subject = oneLine([program, ...subcommandFirst(command.program, args).map(show), ...ending]);
  const asOrdered = oneLine([name?.value ?? '', ...args.map(show), ...ending]);
  const files = fileChanges(command).flatMap(({ kind, path }) => {
    const mark = CHANGE_MARKS[kind];
    return mark ? oneLine([mark, path.startsWith('-') ? `./${path}` : asOneWord(path)]) : [];
  });
  const own = [...new Set([subject, asOrdered, ...files, ...withVariables(command, subject)])].map((text) => ({
    text,
    command,
    subject,
  }));

  const statements = statementsOf(command, { outputRuns });
  if (statements.length === 0) return own;
  const connection = args.filter((word) => !scriptIn(word)).map(show);
  const client = shorten(oneLine([program, ...connection]), COMMAND_SHOWN);
  return own.concat(
    statements.map((statement) => {
      const text = `${client} ${STATEMENT_MARK} ${statement}`;
      return { text, command, subject: text };
    }),
  );
}

/** `docker --context prod stop web` as `docker stop web --context prod`, so that an entry need not skip options. */
function subcommandFirst(program: string, args: readonly Word[]): readonly Word[] {
  const operands = readGlobalOptions(program, args)?.operands;
  if (!operands || operands.length === args.length) return args;
  // Git gives the same letters other meanings after the subcommand.
  if (program === 'git') return operands;
  const moved = new Set(operands);
  return operands.concat(args.filter((word) => !moved.has(word)));
}

/** `RAILS_ENV=test rails db:reset` as `rails db:reset RAILS_ENV=test`, so that an exemption can name the environment. */
function frameworkMode(command: Command): string[] {
  if (!lists('rails rake mix php', command.program)) return [];
  return assignmentsFor(command)
    .filter((assignment) => /^(RAILS|MIX|APP)_ENV=/.test(assignment))
    .slice(-1);
}

/** `HUSKY=0 git commit` for each variable that is set for Git, since its hooks read them. */
function withVariables(command: Command, subject: string): string[] {
  if (command.program !== 'git') return [];
  const shown = shorten(subject, COMMAND_SHOWN);
  return assignmentsFor(command)
    .filter((assignment) => !/\s/.test(assignment))
    .map((one) => oneLine([one, shown]));
}

function assignmentsFor(command: Command): string[] {
  return leadingAssignments(command).map(({ resolved }) => resolved);
}

/** Without its quotes, `'old -r copy'` must not seem to contain an option. */
function asOneWord(text: string): string {
  return text.replace(/\s(?=--?[a-z])/gi, '');
}

function blanked({ value }: Word): string {
  return `${/^--[\w-]+=/.exec(value)?.[0] ?? ''}''`;
}

function bareArgument(word: Word, blanker: (script: string) => string): string {
  const script = scriptIn(word)?.resolved;
  return script === undefined ? word.resolved : word.resolved.slice(0, -script.length) + blanker(script);
}

export function oneLine(parts: readonly string[]): string {
  return parts.join(' ').replaceAll(STATEMENT_MARK, ' ').replace(/\s+/g, ' ').trim();
}

/** Data cannot be told from commands here, so each operator, bracket and quote may start one. */
function commandsIn(text: string, dialect: Dialect): readonly Command[] {
  const pieces = text.replace(/[;&|(){}`]|<</g, '\n').replace(/[#<]|>+[ \t]*$/gm, ' ');
  const readings = [pieces.replace(/["']/g, '\n'), dialect === 'posix' ? withoutQuotes(pieces) : ''];
  return readCommandLine(readings.join('\n').replace(KEYWORDS, ''), dialect).commands;
}
