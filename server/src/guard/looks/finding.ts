import { type Arguments, lists, readArguments, type Word } from '../../shell/index.ts';
import { printable, quote, shorten } from '../../system/index.ts';

const NAMES_SHOWN = 2;
const NAME_LENGTH = 100;

/** What a look found out about one command. */
export interface Finding {
  /** Only `harmless` lets the command pass. */
  readonly outcome: 'harmless' | 'loss' | 'doubt';
  /** A whole sentence. */
  readonly text: string;
}

/** Ends a look that cannot tell. Its message is a clause that says why. */
export class Doubt extends Error {}

export class Deadline {
  private readonly end: number;

  constructor(private readonly limitMs: number) {
    this.end = Date.now() + limitMs;
  }

  /** The milliseconds that are left. With none, it throws. */
  left(): number {
    const left = this.end - Date.now();
    if (left <= 0) throw this.missed();
    return left;
  }

  missed(): Doubt {
    return new Doubt(`the look needed more than its limit of ${this.limitMs} ms`);
  }
}

export function harmless(text: string): Finding {
  return { outcome: 'harmless', text };
}

export function loss(text: string): Finding {
  return { outcome: 'loss', text };
}

/** Such as `(src/cart.ts, src/tax.ts, …)`. */
export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => printable(shorten(name, NAME_LENGTH)));
  return `(${[...shown, ...(names.length > NAMES_SHOWN ? ['…'] : [])].join(', ')})`;
}

/** Reads arguments, and is in doubt about any option but the `known` ones. */
export function readKnown(args: readonly Word[], known: string, valued = ''): Arguments {
  const read = readArguments(args, valued);
  const unknown = read.options.find(({ name }) => !lists(`${known} ${valued}`, name));
  if (unknown) throw new Doubt(`the option ${quote(unknown.name)} may change what it does`);
  return read;
}
