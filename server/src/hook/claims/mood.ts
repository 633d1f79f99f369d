import type { CloseoutSection } from '../../packs/index.ts';
import { type Passage, wordsBetween } from '../prose/passage.ts';
import type { Found } from '../prose/scan.ts';
import type { Speech } from './speech.ts';
import type { Segment } from './stretch.ts';

/** Whether the words mean something else here, as in "a fixed width" or `is_done`. */
export function hasOtherSense(words: Passage, scope: Passage, speech: Speech): boolean {
  return isPartOfName(words) || speech.isIn('other_sense', words, scope);
}

export function isPartOfName({ line: { text }, start, end }: Passage): boolean {
  const continuesName = /\w[_./]$/.test(text.slice(Math.max(0, start - 2), start)) && /[a-z]/i.test(text.charAt(start));
  return continuesName || /^[a-z][-_./]\w/i.test(text.slice(end - 1, end + 2));
}

/** Whether a negation of the segment comes before the words, by at most `reach` words. */
export function isNegated(words: Passage, segment: Segment, speech: Speech, reach = Infinity): boolean {
  return before('negation', words, segment, speech).some(
    ({ end }) => wordsBetween(words.line, end, words.start) <= reach,
  );
}

/**
 * Many languages negate after the verb. A user's pack may be in any of them, so its negations cancel a claim from
 * anywhere in the segment, as they do in no-vibes. What follows "fixed" names what was fixed, and negates nothing.
 */
export function isNegatedAfterwards(words: Passage, segment: Segment, speech: Speech): boolean {
  const following = speech
    .near('negation', words, segment)
    .filter((found) => found.start >= words.end && !hasOtherSense(found, segment, speech));
  if (following.some(({ start, end }) => start === words.end + 1 && end === segment.end)) return true;
  const negated = following.some(({ end, entry }) => end === segment.end || !entry.bundled);
  return negated && !speech.isIn('repair', words, segment);
}

/** Whether the words are a wish, a plan or a condition, and so state no fact. */
export function isSupposed(words: Passage, segment: Segment, speech: Speech): boolean {
  return before('supposition', words, segment, speech).length > 0 || isConditional(words, segment, speech);
}

/** A condition reaches past "and", and one that opens its clause past commas too. */
export function isConditional(words: Passage, { clause }: Segment, speech: Speech): boolean {
  return before('condition', words, clause, speech).some(({ start, end }) => {
    const pause = start === clause.start ? /[—–:)]| - / : /[—–:,()]| - /;
    return !pause.test(words.line.text.slice(end, words.start));
  });
}

function before(section: CloseoutSection, words: Passage, scope: Passage, speech: Speech): Found[] {
  if (words.start <= scope.start) return [];
  return speech
    .near(section, words, scope)
    .filter((found) => found.end <= words.start && !hasOtherSense(found, scope, speech));
}
