import type { CloseoutSection } from '../../packs/index.ts';
import type { Match } from '../message/match.ts';
import type { ParsedMessage, Segment } from '../message/parsed-message.ts';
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
