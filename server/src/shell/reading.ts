import { LIMITS } from '../system/index.ts';
import type { Command, Construct, Dialect, Joint } from './command.ts';
import type { Locate } from './words.ts';

/** What the readers of both dialects gather while they go through one line. */
export interface LineReading {
  readonly commands: Command[];
  readonly wrappers: Command[];
  readonly pipelines: Command[][][];
  readonly unparsed: string[];
  /** The text of the files that the line writes, and of each `<(…)`, in case it goes on to run one. */
  readonly files: Map<string, string>;
  readonly readScript: (text: string, dialect: Dialect, place: PlaceInLine) => void;
  /** How many more characters may be read. Variables and nested scripts can multiply a short line. */
  allowance: number;
}

/** The position of a reader in the line. */
export interface PlaceInLine {
  readonly shell: ShellState;
  readonly locate: Locate;
  readonly depth: number;
  readonly wrappers: readonly Command[];
  readonly within: readonly Construct[];
  readonly joinedBy: Joint;
  readonly input: string | undefined;
  readonly remote: boolean;
  readonly absentFile?: string;
}

/** What one command leaves behind for the next. A subshell works on a copy. */
interface ShellState {
  folder: string | undefined;
  /** Where `cd -` and `popd` go back to. */
  previousFolder: string | undefined;
  readonly variables: Map<string, string | undefined>;
}

export class LimitReached extends Error {}

export function deeper(place: PlaceInLine, construct?: Construct): PlaceInLine {
  if (place.depth >= LIMITS.shellNesting)
    throw new LimitReached(`it nests more than ${LIMITS.shellNesting} levels deep`);
  return { ...place, depth: place.depth + 1, within: construct ? [...place.within, construct] : place.within };
}

/** A place whose `cd` does not outlast it. */
export function inSubshell(place: PlaceInLine): PlaceInLine {
  return { ...place, shell: { ...place.shell } };
}

export function spend(reading: LineReading, characters: number): void {
  reading.allowance -= characters;
  if (reading.allowance < 0) throw new LimitReached('its variables and nested scripts expand to too much text');
}

/** A variable that is set twice may hold either value, since we do not know which branches run. */
export function setVariable({ variables }: ShellState, name: string, value: string | undefined): void {
  variables.set(name, variables.has(name) && variables.get(name) !== value ? undefined : value);
}
