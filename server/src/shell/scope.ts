// What one command leaves behind for the next: variables and the working folder.

/** What is known of a variable or a folder. */
export interface Value {
  /** Undefined when the line does not tell, or allows several. */
  readonly text: string | undefined;
  /** False when it may hold something else, such as the value that the shell inherited. */
  readonly sure: boolean;
  /** False when the text only stands for the value, as it does for a substitution or a loop variable. */
  readonly exact: boolean;
  readonly exported?: boolean;
  /** Of a folder: how many of the `cd` commands that led here may have failed. */
  readonly unchecked?: number;
}

export const UNKNOWN: Value = { text: undefined, sure: false, exact: false };

/** The folders are kept under names that no variable can have. */
export const FOLDER = '.';
export const PREVIOUS_FOLDER = '-';

/** Each assignment that one shell makes, in order, with `undefined` wherever it may exit in between. */
type History = (readonly [name: string, value: Value] | undefined)[];

/** A layer of values over those of the scope around it, so that a branch or a subshell copies nothing. */
export class Scope {
  private readonly own = new Map<string, Value>();

  constructor(
    /** Charges work that grows with the number of variables to the line's allowance. */
    private readonly spend: (steps: number) => void,
    private readonly outer?: Scope,
    private readonly history: History = [],
    private readonly inherits: (name: string, value: Value) => boolean = () => true,
  ) {}

  get(name: string): Value | undefined {
    const own = this.own.get(name);
    if (own) return own;
    const value = this.outer?.get(name);
    return value && !this.inherits(name, value) ? { ...value, sure: false } : value;
  }

  get folder(): string | undefined {
    return this.get(FOLDER)?.text;
  }

  set(name: string, value: Value): void {
    this.own.set(name, value);
    this.history.push([name, value]);
  }

  /** Keeps each text as one possibility. With no names, it does so for everything. */
  doubt(names: Iterable<string> = this.names()): void {
    for (const name of names) {
      const value = this.get(name);
      if (value?.sure) this.set(name, { ...value, sure: false });
    }
  }

  /** For commands that may not run. `join` takes over what they set. */
  branch(): Scope {
    this.mayExit();
    return new Scope(this.spend, this, this.history);
  }

  /** For commands whose changes do not outlast them. What it does not `inherit` is only a possibility there. */
  subshell(inherits?: (name: string, value: Value) => boolean): Scope {
    return new Scope(this.spend, this, [], inherits);
  }

  /** Goes on after exactly one of these branches has run. Pass this scope too if none may. */
  join(branches: readonly Scope[]): void {
    const names = new Set(branches.flatMap((branch) => (branch === this ? [] : [...branch.own.keys()])));
    this.spend(names.size * branches.length);
    for (const name of names) {
      const setsIt = (branch: Scope) => Number(branch !== this && branch.own.has(name));
      const values = branches.toSorted((a, b) => setsIt(a) - setsIt(b)).map((branch) => branch.get(name));
      this.own.set(name, oneOf(name, values));
    }
  }

  /** The names that were sure here, and that an inner scope has changed. */
  changedIn(inner: Scope): string[] {
    return [...inner.own].flatMap(([name, after]) => {
      const before = this.get(name);
      return before?.sure && !(after.sure && after.text === before.text && after.exact >= before.exact) ? name : [];
    });
  }

  mayExit(): void {
    this.history.push(undefined);
  }

  /** Returns a function that gives the names that this shell has set since. */
  watch(): () => string[] {
    const from = this.history.length;
    return () => this.since(from).flatMap((change) => change?.[0] ?? []);
  }

  /** For a trap, which may run at any time from now on. Call the result once the whole line is read. */
  fromNowOn(): () => Scope {
    const later = new Scope(this.spend);
    for (const name of this.names()) later.set(name, this.get(name) ?? UNKNOWN);
    const from = this.history.length;
    return () => {
      let mayHaveRun = false;
      for (const change of this.since(from)) {
        if (!change) mayHaveRun = true;
        else if (!mayHaveRun) later.set(...change);
        else {
          const [name, value] = change;
          const before = later.get(name);
          const either = oneOf(name, [value, before]);
          // What it held when the trap was set stays a possibility.
          later.set(name, { ...either, text: either.text ?? before?.text });
        }
      }
      return later;
    };
  }

  private since(from: number): History {
    this.spend(this.history.length - from);
    return this.history.slice(from);
  }

  private names(): Set<string> {
    const names = this.outer?.names() ?? new Set<string>();
    this.spend(this.own.size);
    for (const name of this.own.keys()) names.add(name);
    return names;
  }
}

export function isCertain(value: Value | undefined): boolean {
  return value?.text !== undefined && value.sure && value.exact;
}

/** Undefined stands for the inherited value. The last of several folders stays a possibility, as does an only text. */
export function oneOf(name: string, values: readonly (Value | undefined)[]): Value {
  const known = values.filter((value) => value !== undefined);
  const text = (known.findLast((value) => value.text !== '') ?? known[0])?.text;
  const agree = known.every((value) => value.text === text);
  return {
    text:
      name === FOLDER || name === PREVIOUS_FOLDER || known.every((value) => value.text === text || value.text === '')
        ? text
        : undefined,
    sure: agree && values.every((value) => value?.sure),
    exact: known.every((value) => value.exact),
    exported: values.every((value) => value?.exported),
    unchecked: known.reduce((most, { unchecked = 0 }) => Math.max(most, unchecked), 0),
  };
}
