import { LIMITS } from '../system/index.ts';
import type { Command, Construct, Dialect, Joint } from './command.ts';
import type { Scope, Value } from './scope.ts';
import type { Locate, Variables } from './words.ts';

/** What the readers of both dialects gather while they go through one line. */
export interface LineReading {
  readonly commands: Command[];
  readonly wrappers: Command[];
  readonly pipelines: Command[][][];
  readonly unparsed: string[];
  /** The text of the files that the line writes, and of each `<(…)`, in case it goes on to run one. */
  readonly files: Map<string, string>;
  readonly functions: Map<string, ShellFunction>;
  /** What is read once the rest of the line is known, and the index in `commands` at which it is written. */
  readonly later: { readonly at: number; readonly turn: 'first' | 'last'; readonly read: () => void }[];
  readonly readScript: (text: string, dialect: Dialect, place: PlaceInLine) => void;
  /** A short loop over given words is read once for each, so that its variable is certain. */
  readonly unrollsLoops: boolean;
  /** The variables that can only hold a path from `mktemp`, or nothing. */
  readonly freshOrEmpty: () => ReadonlySet<string>;
  /** How many more characters may be read. Variables and nested scripts can multiply a short line. */
  allowance: number;
}

/** The position of a reader in the line. */
export interface PlaceInLine {
  readonly shell: Scope;
  readonly call?: Call;
  readonly locate: Locate;
  readonly depth: number;
  readonly wrappers: readonly Command[];
  readonly within: readonly Construct[];
  readonly joinedBy: Joint;
  readonly input: string | undefined;
  readonly remote: boolean;
  readonly absentFile?: string;
  /** Whether the text that is read only stands for the one that runs, so that no word of it is certain. */
  readonly inexact: boolean;
  /** The variables that a shell further out has filled in before this text runs. */
  readonly expandedOutside: ReadonlySet<string>;
}

interface ShellFunction {
  readonly read: (place: PlaceInLine) => void;
  /** Whether its definition may not have run. */
  readonly mayBeMissing: boolean;
  isCalled: boolean;
  isRunning: boolean;
}

/** A function call that is being read. */
export interface Call {
  readonly shell: Scope;
  /** The caller's values of the variables that are local to the call. */
  readonly hidden: Map<string, Value>;
  /** Reads its `RETURN` traps. */
  readonly onReturn: (() => void)[];
  /** The names set since its first `return`. */
  setSinceReturn?: () => string[];
}

export class LimitReached extends Error {}

export function deeper(place: PlaceInLine, construct?: Construct): PlaceInLine {
  if (place.depth >= LIMITS.shellNesting)
    throw new LimitReached(`it nests more than ${LIMITS.shellNesting} levels deep`);
  return { ...place, depth: place.depth + 1, within: construct ? [...place.within, construct] : place.within };
}

/** A place whose `cd` and assignments do not outlast it. */
export function inSubshell(place: PlaceInLine): PlaceInLine {
  return { ...place, shell: place.shell.subshell(), call: place.call && { ...place.call, hidden: new Map() } };
}

export function spend(reading: LineReading, characters: number): void {
  reading.allowance -= characters;
  if (reading.allowance < 0) throw new LimitReached('its variables and nested scripts expand to too much text');
}

export function variablesAt({ shell, expandedOutside }: PlaceInLine): Variables {
  return (name) => {
    const value = shell.get(name);
    return value && expandedOutside.has(name) ? { ...value, sure: false } : value;
  };
}
