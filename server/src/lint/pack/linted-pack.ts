import {
  folderOf,
  isCaseSensitive,
  namedSections,
  type PackFolder,
  type PackSyntax,
  parseEntryPattern,
  parsePack,
  type Section,
  sectionOf,
  type WrittenEntry,
} from '../../packs/index.ts';
import type { Pattern, PatternError } from '../../pattern/index.ts';
import { lintRule } from '../finding.ts';
import type { LintSource, Prove } from '../linter.ts';
import type { HookSetup } from './hook-setup.ts';

export const packRule = lintRule<PackInPlace>;

/** What a rule about a whole pack is given. */
export interface PackInPlace extends LintedPack {
  readonly hook: HookSetup;
  readonly prove: Prove;
}

export interface LintedPack {
  readonly source: LintSource;
  readonly syntax: PackSyntax;
  readonly folder: PackFolder;
}

/** One regex of a pack: an entry, or an `unless` above it. Rules report spans within `text`. */
export interface PackRegex {
  readonly text: string;
  readonly pattern: Pattern | PatternError;
  /** The section that applies it. An `unless` has none, nor has an entry that no rule reads. */
  readonly section?: Section;
  /** The entry that it is, or belongs to. */
  readonly entry: WrittenEntry;
}

export function readPackSource(source: LintSource): LintedPack {
  const syntax = parsePack(source.text);
  return { source, syntax, folder: folderOf(source.path) ?? folderSuggestedBy(syntax) };
}

export function sectionOfEntry({ folder }: LintedPack, entry: WrittenEntry): Section | undefined {
  return sectionOf(folder, entry.header?.text);
}

/** The entry's own regex, or the `text` of an `unless` above it, which treats case as the entry does. */
export function patternOfEntry(entry: WrittenEntry, text = entry.text): Pattern | PatternError {
  return parseEntryPattern(text, isCaseSensitive(entry));
}

/** A pack that is not in one of the folders yet is read as its headers suggest. */
function folderSuggestedBy({ headers }: PackSyntax): PackFolder {
  const names = headers.map(({ text }) => text).filter((name) => name !== 'patterns');
  if (names.length === 0) return 'destructive';
  return namedSections().find(({ name }) => names.includes(name))?.folder ?? 'evidence';
}
