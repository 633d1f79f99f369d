// Parsing a regex and building Unicode's tables costs the hook a hundred times what a search does. So a regex that
// names only Latin letters is translated ahead of time, for texts that are first brought into Latin letters.
import { type CharacterSet, complement, setOf, union } from './characters.ts';
import { ALPHANUMERIC } from './ere/brackets.ts';
import { isTranslatable, translateWith } from './translate.ts';
import type { Character, Pattern, PatternNode } from './tree.ts';

// Node's test runner starts its summary lines with ℹ, which Unicode counts as a letter.
const KEPT = '\0-\u017f\u2139';
/** Kra: a Latin letter that has no case, and that no language uses today. */
const STAND_IN = '\u0138';

/** Punctuation, arrows, box drawing and emoji hold no letter, and need no look-up. */
const PERHAPS_FOREIGN = new RegExp(`[^\ufe0f${KEPT}\u2000-\u206f\u2190-\u245f\u2500-\u2775\udc00-\udfff\ud83d]+`, 'g');
/** Letters that lower-casing does not fold as a regex does, and those of two code units. */
const IRREGULAR =
  /[\xb5\u0130\u0131\u017f\u1e9e\u212a\u212b\ud800-\ud83b\ud840-\ud8bf]|\ud83c[\udd30-\udd89]|\ud83e[\udff0-\udff9]/;

/** The text with each letter of another script replaced by one Latin letter. Offsets are kept. */
export function inLatinLetters(text: string): string | undefined {
  if (IRREGULAR.test(text)) return undefined;
  return text.replace(PERHAPS_FOREIGN, (run) => run.replace(/[\p{Alphabetic}\p{Nd}]/gu, STAND_IN));
}

/**
 * The source of a JavaScript regex that matches `inLatinLetters(text)`, lower-cased if case is ignored, where `tree`
 * matches the text. `tree` is that of the pattern, with any boundaries around it.
 */
export function latinSource({ source, ignoreCase }: Pattern, tree: PatternNode): string | undefined {
  const tellsForeignLettersApart = inLatinLetters(source) !== source || /\u0138|\[:(?:upper|lower):\]/i.test(source);
  if (tellsForeignLettersApart || !isTranslatable(tree)) return undefined;
  return translateWith(tree, ({ literal, set }: Character) =>
    literal === undefined ? classOf(set, ignoreCase) : escaped(ignoreCase ? literal.toLowerCase() : literal),
  );
}

const classes = new WeakMap<CharacterSet, string>();
const classesOfLowerCase = new WeakMap<CharacterSet, string>();

/** Letters that never reach the regex may fall on whichever side gives the shorter class, which compiles faster. */
function classOf(set: CharacterSet, isLowerCased: boolean): string {
  const known = isLowerCased ? classesOfLowerCase : classes;
  let source = known.get(set);
  if (source === undefined) {
    const foreign = complement(union(complement(ALPHANUMERIC), setOf(KEPT)));
    const absent = isLowerCased ? union(foreign, setOf('A-Z\u0130\u0131\u017f')) : foreign;
    const without = (other: CharacterSet) => members(complement(union(other, absent)));
    const [inside, outside] = [without(complement(set)), `^${without(set)}`];
    known.set(set, (source = `[${inside.length <= outside.length ? inside : outside}]`));
  }
  return source;
}

function members(set: CharacterSet): string {
  const spelled = (code: number) => (code === 0x2d ? '\\-' : escaped(String.fromCodePoint(code)));
  return set('unicode')
    .map(([low, high]) => (low === high ? spelled(low) : `${spelled(low)}-${spelled(high)}`))
    .join('');
}

function escaped(character: string): string {
  return character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
}
