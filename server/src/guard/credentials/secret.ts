import type { Word } from '../../shell/index.ts';

/**
 * A value to keep out of what is stored. It has no offset, since a nested script has none in its line, and since the
 * same value appears again in quotations and in output.
 */
export interface Secret {
  readonly value: string;
  /** The text before it. A short or everyday value is masked only there. */
  readonly before: string;
  /** Its `$NAME` and `$(…)` are expansions, and only the text between them is secret. */
  readonly expands?: boolean;
  /** It is only suspected because it is assigned, and it looks like ordinary words. */
  readonly doubtful?: boolean;
}

/** A word of a command from an offset on, or the part of it up to `end`. */
export function secretIn(words: readonly Word[], index: number, start = 0, end?: number): Secret[] {
  const [previous, word] = [words[index - 1], words[index]];
  if (!word) return [];
  // A redirect may come between two words.
  const neighbour = previous && word.start - previous.end < 3 ? previous.value : '';
  const prefix = word.value.slice(0, start);
  const secret = { before: prefix || neighbour, value: word.value.slice(start, end), expands: !word.literal };
  // An escape such as `$'\x41'` spells the value with other characters.
  if (!/\$'|[\\`]/.test(word.text) || !word.literal || end !== undefined) return [secret];
  const [lead = ''] = /^\$?["']?/.exec(word.text) ?? [];
  const written = word.text.slice(word.text.startsWith(prefix, lead.length) ? lead.length + start : 0);
  return [secret, { before: secret.before, value: written }];
}
