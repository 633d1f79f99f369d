import type { EntrySet, PackEntry, Packs } from '../packs/index.ts';
import type { Command, CommandLine } from '../shell/index.ts';
import { LIMITS, type Span } from '../system/index.ts';
import { findAsWritten } from './as-written.ts';
import { exemptViews } from './exemptions.ts';
import { LineSearch } from './line-search.ts';
import { viewsOfBrokenText } from './unparsed.ts';
import { type View, viewsOfLine, viewsOfPipelines } from './views.ts';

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
  const hunt = new Hunt(line, packs.destructive());
  let found = hunt.next();
  // Most lines match nothing, and then the `allow/` packs need not even be read.
  if (found && hunt.exempt(packs.allow())) found = hunt.next();

  const commands: Destructive[] = [];
  while (found) {
    const { command, start, end, entry, subject } = found;
    commands.push({ start, end, entry, subject });
    if (!command || commands.length >= most) break;
    hunt.settle(command, subject);
    found = hunt.next();
  }
  return { commands: commands.sort((a, b) => a.start - b.start), unchecked: line.limit ?? hunt.slowEntry() };
}

/** The first `allow/` entry that exempts some command of the line. */
export function findExemption(line: CommandLine, packs: Packs): PackEntry | undefined {
  const [entry] = exemptViews(viewsOfLine(line), packs.allow()).values();
  return entry;
}

/** Goes through one line, and leaves out what has been exempted or reported. */
class Hunt {
  private readonly search = new LineSearch();
  private readonly settled = new Set<Command>();
  private readonly subjects = new Map<Command, string>();
  private open: readonly View[];

  constructor(
    private readonly line: CommandLine,
    private readonly entries: EntrySet,
  ) {
    this.open = [...viewsOfLine(line), ...viewsOfBrokenText(line)];
    for (const { command, subject } of this.open) if (!this.subjects.has(command)) this.subjects.set(command, subject);
  }

  next(): (Destructive & { command: Command | undefined }) | undefined {
    const { line, entries, search, settled, subjects } = this;
    const found = search.first(entries, this.open) ?? this.nextPipeline();
    if (found) {
      const { command, subject, span = command } = found.line;
      return { start: span.start, end: span.end, entry: found.entry, subject, command };
    }
    const own = entries.where(({ bundled }) => !bundled);
    const written = own.entries.length > 0 ? findAsWritten(line, own, settled, search) : undefined;
    if (!written) return undefined;
    const { start, end } = written.line;
    const command = line.commands.find((one) => one.end > start && !settled.has(one));
    return { start, end, entry: written.entry, subject: (command && subjects.get(command)) ?? '', command };
  }

  /** Returns whether anything was exempt. */
  exempt(allow: EntrySet): boolean {
    if (allow.entries.length === 0) return false;
    const exempt = exemptViews(this.open, allow);
    for (const { command } of exempt.keys()) this.settled.add(command);
    this.open = this.open.filter((view) => !exempt.has(view));
    return exempt.size > 0;
  }

  settle(command: Command, subject: string): void {
    const isSettled = (view: View) => view.subject === subject;
    for (const view of this.open) if (isSettled(view)) this.settled.add(view.command);
    this.settled.add(command);
    this.open = this.open.filter((view) => !isSettled(view));
  }

  slowEntry(): string | undefined {
    const [entry] = this.search.undecided;
    return entry && `the entry at ${entry.file}:${entry.line} needed more than the limit of ${LIMITS.hookSearchMs} ms`;
  }

  private nextPipeline(): { entry: PackEntry; line: View } | undefined {
    if (this.line.pipelines.length === 0) return undefined;
    // The bundled entries are about one command unless they hold a bar. Users' entries may span a pipe without one.
    const spanning = this.entries.where(({ bundled, pattern }) => !bundled || pattern.includes('\\|'));
    const subjectOf = (command: Command) => (this.settled.has(command) ? undefined : this.subjects.get(command));
    return this.search.first(spanning, viewsOfPipelines(this.line, subjectOf));
  }
}
