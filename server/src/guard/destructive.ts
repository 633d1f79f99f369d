// Tries the `destructive/` entries on a command line, and leaves out the commands that `allow/` entries exempt.
import type { EntrySet, PackEntry, Packs } from '../packs/index.ts';
import type { Command, CommandLine } from '../shell/index.ts';
import { LIMITS, type Span } from '../system/index.ts';
import { findAsWritten } from './as-written.ts';
import { exemptViews } from './exemptions.ts';
import { LineSearch } from './line-search.ts';
import type { LineStart } from './scoped-line.ts';
import { type CommandView, viewsOfBrokenText, viewsOfLine, viewsOfPipelines } from './views.ts';

/** The span is that of the command in the line. */
export interface Destructive extends Span {
  readonly entry: PackEntry;
  /** The command as entries see it. An `allow/` entry that matches this exempts it. */
  readonly subject: string;
}

/**
 * The first few `commands` of a line that a `destructive/` entry matches and no `allow/` entry exempts.
 * `unchecked` says why the line could not be checked to the end. A caller must then treat it as destructive.
 */
export function findDestructive(line: CommandLine, packs: Packs, most = 5, lineStart?: LineStart) {
  const search = new DestructiveSearch(line, packs.destructive());
  let found = search.next();
  // Most lines match nothing, and then the `allow/` packs need not even be read.
  if (found && search.exempt(packs.allow(), lineStart)) found = search.next();

  const commands: Destructive[] = [];
  while (found) {
    const { command, start, end, entry, subject } = found;
    commands.push({ start, end, entry, subject });
    if (!command || commands.length >= most) break;
    search.markHandled(command, subject);
    found = search.next();
  }
  return { commands: commands.sort((a, b) => a.start - b.start), unchecked: line.limit ?? search.slowEntry() };
}

/** Goes through one line, and leaves out what has been exempted or reported. */
class DestructiveSearch {
  private readonly lines = new LineSearch();
  private readonly handled = new Set<Command>();
  private readonly subjects = new Map<Command, string>();
  private remaining: readonly CommandView[];

  constructor(
    private readonly line: CommandLine,
    private readonly entries: EntrySet,
  ) {
    this.remaining = [...viewsOfLine(line), ...viewsOfBrokenText(line)];
    for (const { command, subject } of this.remaining)
      if (!this.subjects.has(command)) this.subjects.set(command, subject);
  }

  next(): (Destructive & { command: Command | undefined }) | undefined {
    const { line, entries, lines, handled, subjects } = this;
    const found = lines.first(entries, this.remaining) ?? this.nextPipeline();
    if (found) {
      const { command, subject, span = command } = found.line;
      return { start: span.start, end: span.end, entry: found.entry, subject, command };
    }
    const own = entries.where(({ bundled }) => !bundled);
    const written = own.entries.length > 0 ? findAsWritten(line, own, handled, lines) : undefined;
    if (!written) return undefined;
    const { start, end } = written.line;
    const command = line.commands.find((one) => one.end > start && !handled.has(one));
    return { start, end, entry: written.entry, subject: (command && subjects.get(command)) ?? '', command };
  }

  /** Returns whether anything was exempt. */
  exempt(allow: EntrySet, lineStart: LineStart | undefined): boolean {
    if (allow.entries.length === 0) return false;
    const exempt = exemptViews(this.remaining, allow, this.line, lineStart);
    for (const { command } of exempt.keys()) this.handled.add(command);
    this.remaining = this.remaining.filter((view) => !exempt.has(view));
    return exempt.size > 0;
  }

  markHandled(command: Command, subject: string): void {
    const isHandled = (view: CommandView) => view.subject === subject;
    for (const view of this.remaining) if (isHandled(view)) this.handled.add(view.command);
    this.handled.add(command);
    this.remaining = this.remaining.filter((view) => !isHandled(view));
  }

  slowEntry(): string | undefined {
    const [entry] = this.lines.undecided;
    return entry && `the entry at ${entry.file}:${entry.line} needed more than the limit of ${LIMITS.hookSearchMs} ms`;
  }

  private nextPipeline(): { entry: PackEntry; line: CommandView } | undefined {
    if (this.line.pipelines.length === 0) return undefined;
    // The bundled entries are about one command unless they contain a bar. Users' entries may span a pipe without one.
    const spanning = this.entries.where(({ bundled, pattern }) => !bundled || pattern.includes('\\|'));
    const subjectOf = (command: Command) => (this.handled.has(command) ? undefined : this.subjects.get(command));
    return this.lines.first(spanning, viewsOfPipelines(this.line, subjectOf));
  }
}
