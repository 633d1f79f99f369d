import { annotationsOf, isCaseSensitive, type Piece, type Section, type WrittenEntry } from '../../packs/index.ts';
import { LIMITS, shifted } from '../../system/index.ts';
import { type Finding, runRules } from '../finding.ts';
import type { Linter, Prove } from '../linter.ts';
import { hookSetupOf } from './hook-setup.ts';
import { patternOfEntry, readPackSource, sectionOfEntry } from './linted-pack.ts';
import { broadExemption } from './rules/broad-exemption.ts';
import { coveredEntry } from './rules/covered-entry.ts';
import { duplicateEntry } from './rules/duplicate-entry.ts';
import { entryMatchesEmpty } from './rules/entry-matches-empty.ts';
import { entryNotLoaded } from './rules/entry-not-loaded.ts';
import { entryOutsideSection } from './rules/entry-outside-section.ts';
import { everydayMatch } from './rules/everyday-match.ts';
import { exampleFails } from './rules/example-fails.ts';
import { inlineComment } from './rules/inline-comment.ts';
import { headerMeantBy, malformedHeader } from './rules/malformed-header.ts';
import { noVibesDiffers, noVibesDiffersInRegex } from './rules/no-vibes-differs.ts';
import { packNotLoaded } from './rules/pack-not-loaded.ts';
import { quotedEntry } from './rules/quoted-entry.ts';
import { regexAlwaysMatches } from './rules/regex-always-matches.ts';
import { regexAnyContent } from './rules/regex-any-content.ts';
import { regexBacktracking } from './rules/regex-backtracking.ts';
import { regexForeignSyntax } from './rules/regex-foreign-syntax.ts';
import { regexInvalid } from './rules/regex-invalid.ts';
import { regexNegativeLookaround } from './rules/regex-negative-lookaround.ts';
import { regexNeverMatches } from './rules/regex-never-matches.ts';
import { strayAnnotation } from './rules/stray-annotation.ts';
import { strayParenthesis } from './rules/stray-parenthesis.ts';
import { unknownAnnotation } from './rules/unknown-annotation.ts';
import { unknownLook } from './rules/unknown-look.ts';
import { unknownSection } from './rules/unknown-section.ts';

const REGEX_RULES = [
  regexInvalid,
  regexAlwaysMatches,
  regexAnyContent,
  regexNeverMatches,
  entryMatchesEmpty,
  regexNegativeLookaround,
  regexForeignSyntax,
  regexBacktracking,
  strayParenthesis,
  inlineComment,
  quotedEntry,
  everydayMatch,
  noVibesDiffersInRegex,
];

const PACK_RULES = [
  exampleFails,
  strayAnnotation,
  unknownAnnotation,
  unknownLook,
  malformedHeader,
  unknownSection,
  entryOutsideSection,
  duplicateEntry,
  coveredEntry,
  broadExemption,
  noVibesDiffers,
  packNotLoaded,
  entryNotLoaded,
];

export const packLinter: Linter = {
  codes: [...new Set([...REGEX_RULES, ...PACK_RULES].map(({ code }) => code))],
  limitBytes: LIMITS.packBytes,
  lint(source, prove) {
    const pack = readPackSource(source);
    const entries = pack.syntax.entries.filter((entry) => !headerMeantBy(entry, pack));
    const inRegexes = entries.flatMap((entry) => [
      ...lintRegex(entry, entry, sectionOfEntry(pack, entry), prove),
      ...annotationsOf(entry, 'unless').flatMap((unless) => lintRegex(unless, entry, undefined, prove)),
    ]);
    return [...inRegexes, ...runRules(PACK_RULES, { ...pack, hook: hookSetupOf(source), prove })];
  },
};

/** What is wrong with a regex does not depend on its place, so an edit re-judges only the line that changed. */
function lintRegex(regex: Piece, entry: WrittenEntry, section: Section | undefined, prove: Prove): Finding[] {
  const { text } = regex;
  const unless = regex === entry ? annotationsOf(entry, 'unless').map((annotation) => annotation.text) : [];
  const caseSensitive = isCaseSensitive(entry);
  const findings = prove(`regex ${section?.name ?? ''} ${String(caseSensitive)} ${[text, ...unless].join('\n')}`, () =>
    runRules(REGEX_RULES, { text, section, entry, pattern: patternOfEntry(entry, text) }),
  );
  return (findings ?? []).map(({ span, fixes, ...finding }) => ({
    ...finding,
    span: { start: regex.start + span.start, end: regex.start + span.end },
    fixes: fixes.map(({ title, edits }) => ({ title, edits: shifted(edits, regex.start) })),
  }));
}
