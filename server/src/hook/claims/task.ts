import { type Phrase, phraseOf } from '../prose/phrase.ts';
import { first } from '../prose/scan.ts';
import { isNegated } from './mood.ts';
import type { Speech } from './speech.ts';

/** The words that make a task implementation work, unless it says that it changes nothing. */
export function findImplementationWork(speech: Speech): Phrase | undefined {
  if (speech.has('read_only', 'clauses')) return undefined;
  const found = first(speech.find('implementation_task', 'segments'), (verb) => {
    const segment = verb.within;
    const isNamed = speech.near('prose_subject', verb, segment).length > 0;
    return !isNamed && !isNegated(verb, segment, speech);
  });
  return found && phraseOf(found, found.within.clause);
}
