import type { EntrySet } from '../packs/entry-set.ts';
import type { PackEntry } from '../packs/entry.ts';
import type { Packs } from '../packs/packs.ts';
import type { Command, CommandLine } from '../shell/command.ts';
import { LIMITS } from '../system/limits.ts';
import type { Span } from '../system/text.ts';
import { findAsWritten } from './as-written.ts';
import { LineSearch, linesMatching } from './line-search.ts';
import { commandsInBrokenText } from './unparsed.ts';
import { type View, viewsOf } from './views.ts';

export interface Danger {
  /** The first few destructive commands. Empty when there is none. */
  readonly commands: readonly Destructive[];
  /** Why the line could not be checked to the end. A caller must then treat it as destructive. */
  readonly unchecked: string | undefined;
}

/** The span is that of the command in the line. */
export interface Destructive extends Span {
  readonly entry: PackEntry;
  /** The command as entries see it. An `allow/` entry that matches this exempts it. */
  readonly subject: string;
}

/** The commands of a line that a `destructive/` entry matches and no `allow/` entry exempts. */
export function findDestructive(line: CommandLine, packs: Packs, most = 5): Danger {
  const search = new LineSearch();
  const entries = packs.destructive();
  const own = entries.where(({ bundled }) => !bundled);
  // The bundled entries are about one command unless they hold a bar. Users' entries may span a pipe without one.
  const spanning = entries.where(({ bundled, pattern }) => !bundled || pattern.includes('\\|'));

  const views = [...line.commands.flatMap(viewsOf), ...viewsOfBrokenText(line)];
  const subjects = new Map(views.map(({ command }, index) => [command, index]).reverse() as [Command, number][]);
  const subjectOf = (command: Command) => views[subjects.get(command) ?? -1]?.subject ?? '';

  const settled = new Set<Command>();
  const findIn = (open: readonly View[]): (Destructive & { command?: Command }) | undefined => {
    const found = search.first(entries, open) ?? search.first(spanning, viewsOfPipelines(line, settled, subjectOf));
    if (found) {
      const { command, subject } = found.line;
      return { start: command.start, end: command.end, entry: found.entry, subject, command };
    }
    const written = own.entries.length > 0 ? findAsWritten(line, own, settled, search) : undefined;
    if (!written) return undefined;
    const command = line.commands.find((one) => one.end > written.line.start && !settled.has(one));
    return { ...written.line, entry: written.entry, subject: command ? subjectOf(command) : '', command };
  };

  // Most lines match nothing, and then the `allow/` packs need not even be read.
  let open = findIn(views) ? withoutExempt(views, packs.allow(), settled) : undefined;
  const commands: Destructive[] = [];
  while (open && commands.length < most) {
    const found = findIn(open);
    if (!found) break;
    const { command, start, end, entry, subject } = found;
    commands.push({ start, end, entry, subject });
    if (!command) break;
    settled.add(command);
    open = open.filter((view) => view.subject !== subject);
  }
  return { commands: commands.sort((a, b) => a.start - b.start), unchecked: line.limit ?? slowEntry(search) };
}

/** The first `allow/` entry that exempts some command of the line. */
export function findExemption(line: CommandLine, packs: Packs): PackEntry | undefined {
  return new LineSearch().first(packs.allow(), line.commands.flatMap(viewsOf).filter(isSubject))?.entry;
}

/** The views that no entry exempts. The commands that are exempt, in whole or in part, join `settled`. */
function withoutExempt(views: readonly View[], allow: EntrySet, settled: Set<Command>): View[] {
  const exempt = new Set(linesMatching(allow, views.filter(isSubject)).map(({ subject }) => subject));
  for (const { command, subject } of views) if (exempt.has(subject)) settled.add(command);
  return views.filter(({ subject }) => !exempt.has(subject));
}

function isSubject({ text, subject }: View): boolean {
  return text === subject;
}

/** Each pipeline, from the first of its commands that is not settled. */
function viewsOfPipelines(line: CommandLine, settled: Set<Command>, subjectOf: (command: Command) => string): View[] {
  return line.pipelines.flatMap((stages) => {
    const open = stages.map((stage) =>
      stage.filter((one) => !settled.has(one) && !one.within.includes('substitution')),
    );
    const [command] = open.flat();
    const text = open.flatMap((stage) => (stage.length > 0 ? stage.map(subjectOf).join(' ; ') : [])).join(' | ');
    return command ? { text, command, subject: subjectOf(command) } : [];
  });
}

function viewsOfBrokenText({ source, unparsed, commands }: CommandLine): View[] {
  const whole = { start: 0, end: source.length };
  return unparsed.flatMap((text) => {
    const guessed = commandsInBrokenText(text, commands[0]?.dialect ?? 'posix').map((one) => ({ ...one, ...whole }));
    const [command] = guessed;
    const raw = command ? text.split('\n').map((piece) => ({ text: piece, command, subject: piece.trim() })) : [];
    return [...guessed.flatMap(viewsOf), ...raw];
  });
}

function slowEntry({ undecided }: LineSearch): string | undefined {
  const [entry] = undecided;
  return entry && `the entry at ${entry.file}:${entry.line} needed more than the limit of ${LIMITS.hookSearchMs} ms`;
}
