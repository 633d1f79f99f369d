import { distance } from 'fastest-levenshtein';

/** The known name that `name` is most likely a misspelling of, if any is close enough. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const plain = (text: string) => text.toLowerCase().replace(/[-_ ]/g, '');
  const allowed = name.length > 3 ? Math.max(2, name.length / 4) : 1;
  return known
    .map((candidate) => ({ candidate, edits: typosBetween(plain(name), plain(candidate)) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits)[0]?.candidate;
}

/** Two letters that changed places are one typo, not two. */
function typosBetween(a: string, b: string): number {
  const edits = distance(a, b);
  const letters = (text: string) => Array.from(text).sort().join('');
  return edits === 2 && letters(a) === letters(b) ? 1 : edits;
}
