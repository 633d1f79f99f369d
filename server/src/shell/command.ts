import type { Span } from '../system/index.ts';

/** What a command line would run. Nothing here is run, and no file is read. */
export interface CommandLine {
  readonly source: string;
  /**
   * The commands that do the work, in the order in which they start: `pytest`, for `sudo timeout 9 pytest`.
   * Those of a function stand before each call. Those of a trap, or of a function with no call, stand where written.
   */
  readonly commands: readonly Command[];
  /** The commands that only start others: `sudo timeout 9 pytest` and `timeout 9 pytest`. */
  readonly wrappers: readonly Command[];
  /** Each pipeline of two or more stages. A stage that is a loop, a group or a script has several commands. */
  readonly pipelines: readonly (readonly (readonly Command[])[])[];
  /** The line, or scripts inside it, with a syntax error. Whatever could be read of them is listed all the same. */
  readonly unparsed: readonly string[];
  /** Set when reading stopped at a limit, which it names. The lists are then incomplete. */
  readonly limit: string | undefined;
}

/** Spans are offsets into the whole line. Inside a script whose quoting hides them, they cover that script. */
export interface Command extends Span {
  /** The program without its folder or `.exe`. Empty when a variable holds it, or when there are no words. */
  readonly program: string;
  /** The program as written, then its arguments. A bare assignment has none, nor have the redirects of a group. */
  readonly words: readonly Word[];
  /** The leading `NAME=value` words. */
  readonly assignments: readonly Word[];
  readonly redirects: readonly Redirect[];
  /** Its standard input, where the line spells that out: a heredoc, a here-string or a pipe from `echo`. */
  readonly input: string | undefined;
  /** What starts it, outermost first. */
  readonly wrappers: readonly Command[];
  /** The operator in front of it. A new line counts as `;`, and so does the start of the line. */
  readonly joinedBy: Joint;
  /** The constructs around it, outermost first. */
  readonly within: readonly Construct[];
  /** Where it runs after any `cd`: relative to where the line starts (`.`), absolute, under `~`, or unknown. */
  readonly folder: string | undefined;
  /**
   * Whether it runs in `folder`, provided that this exists. False after a `cd` that may not have run, whose target is
   * not certain, or that a function made, and behind a wrapper that may choose a folder of its own.
   */
  readonly folderIsCertain: boolean;
  /** Whether `folder` is only one possibility, as after a `cd` that may not have run. */
  readonly folderIsGuessed: boolean;
  /** The file whose absence a test in front of it has shown, as in `[ -f FILE ] || …`. As written. */
  readonly absentFile?: string;
  /** Whether it runs on another machine or in a container, where its paths are not ours. */
  readonly remote: boolean;
  readonly dialect: Dialect;
}

export type Dialect = 'posix' | 'powershell';

export type Joint = ';' | '&&' | '||' | '|' | '&';

export type Construct =
  | 'substitution'
  | 'subshell'
  | 'background'
  | 'negation'
  | 'condition'
  | 'branch'
  | 'loop'
  | 'function'
  /** A stage of a pipeline other than the last, whose output and status the next stage takes over. */
  | 'piped';

export interface Word extends Span {
  /** As written, with its quotes. */
  readonly text: string;
  /** Without quotes and escapes. Expansions stay as written: `$HOME/a b`. */
  readonly value: string;
  /**
   * The value, with the variables that the line sets and a substituted heredoc filled in. Other output is `$(…)`.
   * A value that is only one possibility is filled in too, unless it is a temporary path.
   */
  readonly resolved: string;
  /** Whether `resolved` is the one word that the shell passes, apart from wildcards and a `~` for the home folder. */
  readonly certain: boolean;
  /** Whether `resolved` holds a value that is only one possibility. */
  readonly guessed?: boolean;
  /** False when it holds a variable or a substitution. */
  readonly literal: boolean;
  /** Whether the shell would expand a wildcard or braces in it. */
  readonly glob: boolean;
}

export interface Redirect extends Span {
  /** `>`, `>>`, `<`, `<<`, `<<<`, `>&`, `&>` and so on. */
  readonly operator: string;
  readonly descriptor: number | undefined;
  /** The file, or the text of a heredoc or here-string. */
  readonly target: Word;
  /** What it does to the file that `target` names. Undefined when that is no file, as in `2>&1`. */
  readonly access: 'read' | 'overwrite' | 'append' | undefined;
}

/** The files that the command's own redirects read, or those that they write. */
export function redirectedFiles({ redirects }: Command, use: 'read' | 'written'): Word[] {
  return redirects.flatMap(({ access, target }) => (access && (access === 'read') === (use === 'read') ? target : []));
}

/** The assignments in front of a command and of its wrappers. */
export function leadingAssignments(command: Command): Word[] {
  return [...command.wrappers, command].flatMap(({ assignments }) => assignments);
}

/** The variables that a command sets for what runs: those in front of it, or those that it exports. */
export function variablesSetBy({ program, words, assignments }: Command): Word[] {
  return [...assignments, ...(program === 'export' ? words.slice(1) : [])];
}

/** Whether a wrapper adds arguments from its input. */
export function isFedArguments({ wrappers }: Command): boolean {
  return wrappers.some(({ program }) => program === 'xargs' || program === 'parallel');
}
