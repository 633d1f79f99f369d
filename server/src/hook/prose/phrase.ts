import { quote, type Span } from '../../system/index.ts';
import type { TriggerEntry } from '../rule.ts';
import { locate } from './line.ts';
import { around, type Passage, writtenOf } from './passage.ts';
import type { Found } from './scan.ts';

const QUOTED_CHARACTERS = 120;
const LEAD_CHARACTERS = 40;

/** Words of the message, with their place in it and the pack entry that matched them. */
export interface Phrase extends Span {
  readonly text: string;
  /** The clause that holds the words, without its Markdown. It is what a block quotes. */
  readonly clause: string;
  readonly entry: TriggerEntry;
}

export function phraseOf(found: Found, clause: Passage = found.within): Phrase {
  const { line, entry } = found;
  return { ...locate(line, found), text: writtenOf(found), clause: writtenOf(around(found, clause)), entry };
}

/** The clause in quotation marks. A long one loses its start before it loses the words themselves. */
export function quoteOf({ clause, text }: Phrase): string {
  const start = clause.indexOf(text);
  const isCutOff = start + text.length >= QUOTED_CHARACTERS && start > LEAD_CHARACTERS;
  const shown = isCutOff ? `…${clause.slice(clause.lastIndexOf(' ', start - LEAD_CHARACTERS) + 1)}` : clause;
  return quote(shown, QUOTED_CHARACTERS);
}
