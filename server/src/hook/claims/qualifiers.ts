// Words near a match that cancel it: a negation, a condition, a wish, or another sense of the same word.
import type { CloseoutSection } from '../../packs/index.ts';
import type { Match } from '../message/match.ts';
import type { ParsedMessage, Segment } from '../message/parsed-message.ts';
import { type Passage, wordsBetween } from '../message/passage.ts';

/** Whether the words mean something else here, as in "a fixed width" or `is_done`. */
export function hasOtherSense(words: Passage, scope: Passage, message: ParsedMessage): boolean {
  return isPartOfName(words) || message.isIn('other_sense', words, scope);
}

export function isPartOfName({ line: { text }, start, end }: Passage): boolean {
  const continuesName = /\w[_./]$/.test(text.slice(Math.max(0, start - 2), start)) && /[a-z]/i.test(text.charAt(start));
  // The last digit of "10" or "2.4.0" denies nothing.
  const isInNumber =
    text.slice(start, end) === '0' && /[\d.]0|0\.?\d/.test(text.slice(Math.max(0, start - 1), end + 2));
  return isInNumber || continuesName || /^[a-z][-_./]\w/i.test(text.slice(end - 1, end + 2));
}

/** Whether a negation of the segment comes before the words, by at most `reach` words. */
export function isNegated(words: Passage, segment: Segment, message: ParsedMessage, reach = Infinity): boolean {
  return before('negation', words, segment, message).some(
    ({ end }) => wordsBetween(words.line, end, words.start) <= reach,
  );
}

/**
 * Many languages negate after the verb. A user's pack may be in any of them, so its negations cancel a claim from
 * anywhere in the segment, as they do in no-vibes. What follows "fixed" names what was fixed, and negates nothing.
 */
export function isNegatedAfterwards(words: Passage, segment: Segment, message: ParsedMessage): boolean {
  const following = message
    .near('negation', words, segment)
    .filter((match) => match.start >= words.end && !hasOtherSense(match, segment, message));
  if (following.some(({ start, end }) => start === words.end + 1 && end === segment.end)) return true;
  const negated = following.some(({ end, entry }) => end === segment.end || !entry.bundled);
  return negated && !message.isIn('repair', words, segment);
}

/** Whether the words are a wish, a plan or a condition, and so state no fact. */
export function isSupposed(words: Passage, segment: Segment, message: ParsedMessage): boolean {
  return before('supposition', words, segment, message).length > 0 || isConditional(words, segment, message);
}

/** A condition reaches past "and", and one that opens its clause past commas too. */
export function isConditional(words: Passage, { clause }: Segment, message: ParsedMessage): boolean {
  return before('condition', words, clause, message).some(({ start, end }) => {
    const pause = start === clause.start ? /[—–:)]| - / : /[—–:,()]| - /;
    return !pause.test(words.line.text.slice(end, words.start));
  });
}

function before(section: CloseoutSection, words: Passage, scope: Passage, message: ParsedMessage): Match[] {
  if (words.start <= scope.start) return [];
  return message
    .near(section, words, scope)
    .filter((match) => match.end <= words.start && !hasOtherSense(match, scope, message));
}
