// Tries the `destructive/` entries on a command line, and leaves out the commands that `allow/` entries exempt.
import type { EntrySet, PackEntry, Packs } from '../packs/index.ts';
import type { Command, CommandLine } from '../shell/index.ts';
import { LIMITS, type Span } from '../system/index.ts';
import { findAsWritten } from './as-written.ts';
import { exemptViews } from './exemptions.ts';
import { LineSearch } from './line-search.ts';
import type { Finding } from './looks/finding.ts';
import type { Looker } from './looks/look.ts';
import type { LineStart } from './scoped-line.ts';
import { type CommandView, viewsOfBrokenText, viewsOfLine, viewsOfPipelines } from './views.ts';

/** The span is that of the command in the line. */
export interface Destructive extends Span {
  readonly entry: PackEntry;
  /** The command as entries see it. An `allow/` entry that matches this exempts it. */
  readonly subject: string;
  /** What the entry's look found, if it has one. */
  readonly finding?: Finding | undefined;
}

interface SearchOptions {
  readonly most?: number;
  /** Without it, no scoped exemption applies. */
  readonly lineStart?: LineStart | undefined;
  readonly look?: Looker | undefined;
}

/**
 * The first few `commands` of a line that a `destructive/` entry matches and no `allow/` entry exempts.
 * Those that a `look` proves `harmless` are listed apart.
 * `unchecked` says why the line could not be checked to the end. A caller must then treat it as destructive.
 */
export function findDestructive(line: CommandLine, packs: Packs, { most = 5, lineStart, look }: SearchOptions = {}) {
  const search = new DestructiveSearch(line, packs.destructive());
  let found = search.next();
  // Most lines match nothing, and then the `allow/` packs need not even be read.
  if (found && search.exempt(packs.allow(), lineStart)) found = search.next();

  const commands: Destructive[] = [];
  const harmless: Destructive[] = [];
  for (; found; found = search.next()) {
    const { command, isAlone, ...destructive } = found;
    const finding = command && isAlone ? look?.(command, found.entry) : undefined;
    if (command && finding?.outcome === 'harmless') {
      harmless.push({ ...destructive, finding });
      search.markHarmless(command, found.entry);
      continue;
    }
    commands.push({ ...destructive, finding });
    if (!command || commands.length >= most) break;
    search.markHandled(command, found.subject);
  }
  return {
    commands: commands.sort((a, b) => a.start - b.start),
    harmless,
    unchecked: line.limit ?? search.slowEntry(),
  };
}

/** Goes through one line, and leaves out what has been exempted or reported. */
class DestructiveSearch {
  private readonly lines = new LineSearch();
  private readonly handled = new Set<Command>();
  private readonly subjects = new Map<Command, string>();
  /** The entries whose looks found a command harmless. Any other entry may still match it. */
  private readonly answered = new Map<Command, Set<PackEntry>>();
  private remaining: readonly CommandView[];

  constructor(
    private readonly line: CommandLine,
    private readonly entries: EntrySet,
  ) {
    this.remaining = [...viewsOfLine(line), ...viewsOfBrokenText(line)];
    for (const { command, subject } of this.remaining)
      if (!this.subjects.has(command)) this.subjects.set(command, subject);
  }

  /** `isAlone` when the entry matched that command by itself, so that a look at it can answer the entry. */
  next(): (Destructive & { command: Command | undefined; isAlone?: boolean }) | undefined {
    const { line, entries, lines, handled, subjects, answered } = this;
    const unanswered =
      answered.size === 0 ? this.remaining : this.remaining.filter(({ command }) => !answered.has(command));
    const alone = lines.first(entries, unanswered) ?? this.nextOfAnswered();
    const found = alone ?? this.nextPipeline();
    if (found) {
      const { command, subject, span = command } = found.line;
      return { start: span.start, end: span.end, entry: found.entry, subject, command, isAlone: found === alone };
    }
    const own = entries.where((entry) => !entry.bundled && !this.hasAnswered(entry));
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

  markHarmless(command: Command, entry: PackEntry): void {
    this.answered.set(command, new Set(this.answered.get(command)).add(entry));
  }

  slowEntry(): string | undefined {
    const [entry] = this.lines.undecided;
    return entry && `the entry at ${entry.file}:${entry.line} needed more than the limit of ${LIMITS.hookSearchMs} ms`;
  }

  private hasAnswered(entry: PackEntry): boolean {
    return [...this.answered.values()].some((entries) => entries.has(entry));
  }

  private nextOfAnswered(): { entry: PackEntry; line: CommandView } | undefined {
    for (const [command, answered] of this.answered) {
      const views = this.remaining.filter((view) => view.command === command);
      const found = this.lines.first(
        this.entries.where((entry) => !answered.has(entry)),
        views,
      );
      if (found) return found;
      this.remaining = this.remaining.filter((view) => view.command !== command);
    }
    return undefined;
  }

  private nextPipeline(): { entry: PackEntry; line: CommandView } | undefined {
    if (this.line.pipelines.length === 0) return undefined;
    // The bundled entries are about one command unless they contain a bar. Users' entries may span a pipe without one.
    const spanning = this.entries.where(
      (entry) => entry.pattern.includes('\\|') || (!entry.bundled && !this.hasAnswered(entry)),
    );
    const subjectOf = (command: Command) => (this.handled.has(command) ? undefined : this.subjects.get(command));
    return this.lines.first(spanning, viewsOfPipelines(this.line, subjectOf));
  }
}
