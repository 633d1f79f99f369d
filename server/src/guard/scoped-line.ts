// Writes a command together with all that chooses its target, as a line for `allow/` entries to match.
// A list of what can choose one would never be complete, so the text in front of the command is kept as typed, and
// only what is known to have no effect on it is left out.
import { escapePattern } from '../pattern/index.ts';
import { type Command, type CommandLine, fileChanges, lists } from '../shell/index.ts';
import {
  homeFolder,
  lastIndexAtOrBefore,
  LIMITS,
  pathBelow,
  plainPath,
  printable,
  realPlace,
  type Span,
} from '../system/index.ts';
import { absolutePath, type CallStart } from './file-actions.ts';
import type { CommandView } from './views.ts';

/** Where a line starts, and in which project. */
export interface LineStart extends CallStart {
  readonly projectFolder: string;
}

/** The span is the part of the line that is kept. */
export interface ScopedCommand extends Span {
  /** `.` or `./build` in the project, and otherwise absolute or under `~`. */
  readonly folder: string;
  readonly subject: string;
  /** The kept part of the line, where it says more than the subject. */
  readonly typed: string | undefined;
}

/** A place in the line before which nothing needs to be kept but the folder. */
interface Cut {
  readonly at: number;
  readonly folder: string;
  /** A command that starts after this offset also runs when a `cd` before the cut has failed. */
  readonly holdsUntil: number;
}

/** No command starts so, as it is a keyword of the shell. A hook that knows no scopes thus exempts nothing. */
export const SCOPED_ENTRY_START = '^in ';

const PROJECT_MARK = '<project>';
const ONLY_PRINTS = 'echo ls pwd cat head tail wc du df date sleep true write-output write-host get-childitem';
const GIT_ONLY_PRINTS = 'status log diff show';

/** The line that an entry matches. With a `project`, it names that one; without, it fits any clone. */
export function scopedLine({ folder, subject, typed }: ScopedCommand, project?: string): string {
  const place = project === undefined ? folder : `${folder} of ${printable(plainPath(project))}`;
  return `in ${place}: ${subject}${typed === undefined ? '' : ` (from: ${typed})`}`;
}

/** Gives the scope of any view of the line. It has none where that is longer than an entry can be. */
export function scopeFinder(line: CommandLine, start: LineStart): (view: CommandView) => ScopedCommand | undefined {
  const roots = [start.projectFolder, realPlace(start.projectFolder)];
  const cuts = cutsOf(line, start, roots);
  const beforeAnyMove = cuts.findLast(({ holdsUntil }) => holdsUntil === Infinity);
  const ends = endsOf(line);
  const projectPath = projectPathPattern(roots, start);
  const portable = (text: string) => text.replace(projectPath, PROJECT_MARK);

  return ({ command, subject }) => {
    const from = (command.wrappers[0] ?? command).start;
    const nearest = cuts[lastIndexAtOrBefore(cuts, from, ({ at }) => at)];
    const cut = nearest && from <= nearest.holdsUntil ? nearest : beforeAnyMove;
    const end = ends.get(command);
    if (!cut || end === undefined || end - cut.at > LIMITS.regexCharacters) return undefined;

    // A path on another machine is not the project's, whatever it looks like.
    const localEnd = command.remote ? command.start : end;
    const typed = portable(line.source.slice(cut.at, localEnd)) + line.source.slice(localEnd, end);
    const [shown, kept] = [printable(command.remote ? subject : portable(subject)), printable(typed.trim())];
    return { start: cut.at, end, folder: cut.folder, subject: shown, typed: kept === shown ? undefined : kept };
  };
}

/** Where the first command at or after `from` starts that runs even though the one before it has failed. */
export function endOfChain(source: string, from: number): number {
  const breaks = /&&\s*|[>|]&|&>|(\|\||[;&\n])/g;
  breaks.lastIndex = from;
  for (let found; (found = breaks.exec(source));) if (found[1]) return found.index;
  return source.length;
}

/** After each leading statement that only prints, or that goes to a folder of the project and is followed by `&&`. */
function cutsOf({ source, commands }: CommandLine, start: LineStart, roots: readonly string[]): Cut[] {
  const inProject = (path: string) => {
    const below = roots.map((root) => pathBelow(root, path)).find((name) => name !== undefined);
    return below === undefined ? undefined : printable(below === '' ? '.' : `./${below}`);
  };
  const inHome = pathBelow(homeFolder(start.env), start.cwd);
  const outside = printable(plainPath(inHome === undefined ? start.cwd : `~/${inHome}`));

  let { cwd } = start;
  let cut: Cut = { at: afterComments(source, 0), folder: inProject(cwd) ?? outside, holdsUntil: Infinity };
  const cuts = [cut];
  const joint = /[ \t]*(&&|;|\r?\n)/y;
  for (const command of commands) {
    joint.lastIndex = command.end;
    const operator = joint.exec(source)?.[1];
    if (!operator || !isPlain(command) || source.slice(cut.at, command.start).trim() !== '') break;
    const target = operator === '&&' ? folderEntered(command) : undefined;
    if (target === undefined && !onlyPrints(command)) break;
    if (target !== undefined) cwd = absolutePath(target, { ...start, cwd });
    const folder = target === undefined ? cut.folder : inProject(cwd);
    if (folder === undefined) break;
    const isFirstMove = target !== undefined && cut.holdsUntil === Infinity;
    const holdsUntil = isFirstMove ? endOfChain(source, command.end) : cut.holdsUntil;
    cut = { at: afterComments(source, joint.lastIndex), folder, holdsUntil };
    cuts.push(cut);
  }
  return cuts;
}

function afterComments(source: string, from: number): number {
  const blanks = /\s*(?:#[^\n]*\s*)*/y;
  blanks.lastIndex = from;
  return from + (blanks.exec(source)?.[0].length ?? 0);
}

function isPlain({ within, wrappers, assignments, words, redirects, folder }: Command): boolean {
  return (
    folder !== undefined &&
    within.length + wrappers.length + assignments.length === 0 &&
    words.every(({ literal }) => literal) &&
    !redirects.some(({ operator }) => operator.startsWith('<'))
  );
}

function folderEntered({ program, words: [, target, ...more] }: Command): string | undefined {
  const isNamed = target !== undefined && more.length === 0 && !target.glob && !/^(-|~[^/]|$)/.test(target.value);
  return lists('cd set-location', program) && isNamed ? target.value : undefined;
}

function onlyPrints(command: Command): boolean {
  const { program, words } = command;
  const isListed = program === 'git' ? lists(GIT_ONLY_PRINTS, words[1]?.value ?? '') : lists(ONLY_PRINTS, program);
  return isListed && fileChanges(command).length === 0;
}

/** For each command, where the last text ends that can affect it. */
function endsOf({ source, commands, pipelines }: CommandLine): Map<Command, number> {
  const ends = new Map<Command, number>();
  let reached = 0;
  for (const command of commands) {
    // A heredoc, and a redirect of the group around a command, stand after it.
    for (const { end, redirects } of [...command.wrappers, command])
      reached = redirects.reduce((last, { target }) => Math.max(last, target.end), Math.max(reached, end));
    ends.set(command, reached);
  }
  for (const stages of pipelines) {
    const members = stages.flat();
    const last = members.reduce((most, command) => Math.max(most, ends.get(command) ?? 0), 0);
    for (const command of members) ends.set(command, last);
  }
  // In a loop, a function or a trap, what is written later may run earlier.
  const isNested = ({ within, wrappers }: Command) =>
    within.some((construct) => construct !== 'piped') || wrappers.some(({ program }) => program === 'trap');
  for (const command of commands.filter(isNested)) ends.set(command, source.length);
  return ends;
}

function projectPathPattern(roots: readonly string[], { env }: CallStart): RegExp {
  const spellings = roots.flatMap((root) => {
    const inHome = pathBelow(homeFolder(env), root);
    return [root, plainPath(root), ...(inHome ? [`~/${inHome}`, `$HOME/${inHome}`] : [])];
  });
  const patterns = spellings.map((path) => escapePattern(path).replaceAll(' ', '\\\\? '));
  return new RegExp(`(?<![^\\s"'=<>(])(?:${patterns.join('|')})(?![^\\s"'/\\\\:;&|)])`, 'g');
}
