import { annotationsOf, bounded, type Section, type WrittenEntry } from '../../packs/index.ts';
import { guessTexts, isFoundIn } from '../../pattern/index.ts';
import { patternOfEntry } from './linted-pack.ts';
import { classifyInSection } from './regex-rule.ts';

const MATCHES_SHOWN = 4;

interface Illustration {
  readonly matches: readonly string[];
  /** A text that differs from a match in one small way. */
  readonly nearMiss?: string;
}

/** Texts that show what an entry means, with its section's boundaries and its exemptions applied. */
export function illustrate(entry: WrittenEntry, section: Section): Illustration {
  const pattern = patternOfEntry(entry);
  if ('problem' in pattern) return { matches: [] };
  const tree = bounded(pattern.tree, section.boundary);
  const exemptions = annotationsOf(entry, 'unless').map(({ text }) => patternOfEntry(entry, text));
  const isExempt = (text: string) => exemptions.some((unless) => 'tree' in unless && isFoundIn(unless.tree, text));
  const isMatch = (text: string) => isFoundIn(tree, text) === true && !isExempt(text);

  // An entry often allows a tab or a trailing blank, which is true but reads badly.
  const guesses = [...guessTexts(pattern.tree, 12), classifyInSection(pattern, section).match ?? ''];
  const matches = [...new Set(guesses.map((text) => (isMatch(text.trim()) ? text.trim() : text)))].filter(isMatch);
  const [first] = matches;
  const nearMisses =
    first === undefined ? [] : [`${first}s`, `un${first}`, first.replace(/ +\S+$/, ''), first.slice(0, -1)];
  return {
    matches: matches.slice(0, MATCHES_SHOWN),
    nearMiss: nearMisses.find((text) => text !== '' && isFoundIn(tree, text) === false),
  };
}
