import type { Span } from '../system/index.ts';

/** One character of a text with its quoting taken off. The span includes the backslash that escapes it. */
export interface QuotedCharacter extends Span {
  /** Empty for a quotation mark, which leaves nothing behind but still makes a word. */
  readonly value: string;
  readonly quoting: 'none' | 'double' | 'literal';
}

interface Unquoted {
  readonly characters: readonly QuotedCharacter[];
  /** The offset of a quotation mark that is never closed, or of a backslash that ends the text. */
  readonly unclosedAt: number | undefined;
}

/** Takes off POSIX quoting. Between double quotes a backslash escapes only the characters in `escapable`. */
export function unquote(text: string, escapable: string): Unquoted {
  const characters: QuotedCharacter[] = [];
  let open: { mark: string; offset: number } | undefined;
  for (let start = 0; start < text.length; start++) {
    const value = text.charAt(start);
    const next = text.charAt(start + 1);
    if (open ? value === open.mark : value === '"' || value === "'") {
      open = open ? undefined : { mark: value, offset: start };
      characters.push({ value: '', quoting: 'literal', start, end: start + 1 });
    } else if (value === '\\' && (!open || (open.mark === '"' && escapable.includes(next)))) {
      if (next === '') return { characters, unclosedAt: open?.offset ?? start };
      characters.push({ value: next, quoting: 'literal', start, end: start + 2 });
      start++;
    } else {
      const quoted = open?.mark === '"' ? 'double' : 'literal';
      characters.push({ value, quoting: open ? quoted : 'none', start, end: start + 1 });
    }
  }
  return { characters, unclosedAt: open?.offset };
}
