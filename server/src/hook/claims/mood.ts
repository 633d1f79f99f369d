import type { CloseoutSection } from '../../packs/sections/closeout.ts';
import { overlap, type Passage, wordsBetween } from '../prose/passage.ts';
import type { Found } from '../prose/scan.ts';
import type { Segment, Speech } from './speech.ts';

/** Whether the words mean something else here, as in "a fixed width" or `is_done`. */
export function hasOtherSense(words: Passage, segment: Segment, speech: Speech): boolean {
  const { line, start, end } = words;
  const inName = /\w[_./]$/.test(line.text.slice(Math.max(0, start - 2), start)) && /^\D/.test(line.text.charAt(start));
  if (inName || /^\w[-_./]\w/.test(line.text.slice(end - 1, end + 2))) return true;
  return speech.near('other_sense', words, segment).some((other) => overlap(other, words));
}

/** Whether a negation of the segment comes before the words, by at most `reach` words. */
export function isNegated(words: Passage, segment: Segment, speech: Speech, reach = Infinity): boolean {
  return meant('negation', words, segment, speech).some(
    ({ end }) => end <= words.start && wordsBetween(words.line, end, words.start) <= reach,
  );
}

/**
 * Many languages negate after the verb. A user's pack may be in any of them, so its negations cancel a claim from
 * anywhere in the segment, as they do in no-vibes. What follows "fixed" names what was fixed, and negates nothing.
 */
export function isNegatedAfterwards(words: Passage, segment: Segment, speech: Speech): boolean {
  const following = meant('negation', words, segment, speech).filter(({ start }) => start >= words.end);
  if (following.some(({ start, end }) => start === words.end + 1 && end === segment.end)) return true;
  const negated = following.some(({ end, entry }) => end === segment.end || !entry.bundled);
  return negated && !isRepairWord(words, segment, speech);
}

export function isRepairWord(words: Passage, segment: Segment, speech: Speech): boolean {
  return speech.near('repair', words, segment).some((repair) => overlap(repair, words));
}

/** Whether the words are a condition, a wish or an instruction. One that opens its clause reaches past commas. */
export function isSupposed(words: Passage, segment: Segment, speech: Speech): boolean {
  const { clause } = segment;
  return meant('supposition', words, { ...clause, clause }, speech).some(({ start, end }) => {
    const pause = start === clause.start ? /[—–:)]| - / : /[—–:,()]| - /;
    return end <= words.start && !pause.test(words.line.text.slice(end, words.start));
  });
}

function meant(section: CloseoutSection, words: Passage, scope: Segment, speech: Speech): Found[] {
  return speech.near(section, words, scope).filter((found) => !hasOtherSense(found, scope, speech));
}
