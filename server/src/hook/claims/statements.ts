import type { CloseoutSection } from '../../packs/index.ts';
import type { Match } from '../message/match.ts';
import type { ParsedMessage, Segment } from '../message/parsed-message.ts';
import { wholeLine } from '../message/passage.ts';
import { withoutOverlaps } from './passes.ts';
import { hasOtherSense, isNegated, isNegatedAfterwards, isSupposed } from './qualifiers.ts';

/** The matches of a section that state a fact, and not a denial, a plan or a condition. */
export function findStatements(section: CloseoutSection, message: ParsedMessage): Match<Segment>[] {
  return withoutOverlaps(message.find(section, 'segments'), (match) => {
    const segment = match.within;
    return [hasOtherSense, isNegated, isSupposed, isNegatedAfterwards].every(
      (cancels) => !cancels(match, segment, message),
    );
  });
}

/** "That was there before" is about a failure only on a line that speaks of one. */
export function findPreexistingClaim(message: ParsedMessage): Match<Segment> | undefined {
  return [...findStatements('preexisting_claim', message), ...message.find('unrelated_claim', 'segments')].find(
    (match) => message.near('trouble_word', match, wholeLine(match.line)).length > 0,
  );
}
