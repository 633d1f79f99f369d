import {
  parsePattern,
  type Pattern,
  type PatternError,
  type RequiredLiterals,
  requiredLiterals,
  widthOf,
} from '../pattern/index.ts';
import { annotationsOf, isUnclosedHeader, type PackSyntax, type WrittenEntry } from './grammar.ts';
import { isFlat, type PackFolder } from './sections/section.ts';

/** What the guard can look at before it asks about a command. */
export const LOOK_KINDS = ['files', 'git', 'containers', 'database'] as const;

export type LookKind = (typeof LOOK_KINDS)[number];

/** An entry as plain data. Its regex is compiled only once a text holds its `literals`. */
export interface CompiledEntry {
  readonly pattern: string;
  readonly line: number;
  readonly literals: RequiredLiterals;
  readonly why?: string;
  readonly unless?: readonly string[];
  readonly look?: LookKind;
  /** The commands that `truthgate init` writes when the entry matches. */
  readonly init?: readonly string[];
  /** Lines that the command prints when it fails. */
  readonly prints?: readonly string[];
  readonly caseSensitive?: boolean;
  /** Of a bundled entry: where packs.data has the `latinSource` of its bounded regex and of each `unless`. */
  readonly translatedAt?: readonly [offset: number, length: number];
}

export interface PackEntry extends CompiledEntry {
  /** An absolute path; for a bundled pack, the path within `packs/`. */
  readonly file: string;
  readonly bundled: boolean;
  /** The header above it. Flat packs have none. */
  readonly section: string;
}

/** The one section of a flat pack. */
export const NO_SECTION = '';

/** The entry, or why the hook must leave it out. */
export function compileEntry(written: WrittenEntry): CompiledEntry | { readonly problem: string } {
  if (isUnclosedHeader(written)) return { problem: 'it is a header that lacks its closing ]' };
  const caseSensitive = isCaseSensitive(written) || undefined;
  const pattern = parseEntryPattern(written.text, caseSensitive);
  if ('problem' in pattern) return { problem: `it is not a valid regex: ${pattern.problem}` };
  if (widthOf(pattern.tree).min === 0) return { problem: 'it needs no character to match' };

  const unless = annotationsOf(written, 'unless').map(({ text }) => text);
  for (const source of unless) {
    const exemption = parseEntryPattern(source, caseSensitive);
    if ('problem' in exemption) return { problem: `its "unless" is not a valid regex: ${exemption.problem}` };
    if (widthOf(exemption.tree).min === 0) return { problem: 'its "unless" needs no character to match' };
  }
  const why = annotationsOf(written, 'why').map(({ text }) => text);
  const init = annotationsOf(written, 'init').flatMap(({ text }) => text || []);
  const prints = annotationsOf(written, 'prints').flatMap(({ text }) => text || []);
  return {
    pattern: written.text,
    line: written.line,
    literals: requiredLiterals(pattern.tree),
    why: why.length > 0 ? why.join(' ') : undefined,
    unless: unless.length > 0 ? unless : undefined,
    look: lookKindOf(annotationsOf(written, 'look')[0]?.text),
    init: init.length > 0 ? init : undefined,
    prints: prints.length > 0 ? prints : undefined,
    caseSensitive,
  };
}

/** An unknown one is no fault of the entry, which then asks without looking. */
export function lookKindOf(text: string | undefined): LookKind | undefined {
  return LOOK_KINDS.find((kind) => kind === text?.toLowerCase());
}

export function isCaseSensitive(written: WrittenEntry): boolean {
  return annotationsOf(written, 'case-sensitive').length > 0;
}

export function parseEntryPattern(source: string, caseSensitive = false): Pattern | PatternError {
  return parsePattern(source, 'ere', { ignoreCase: !caseSensitive });
}

/** The entry's own regex, or an `unless` of it, parsed again. */
export function patternOf(source: string, { caseSensitive }: CompiledEntry): Pattern {
  const pattern = parseEntryPattern(source, caseSensitive);
  if ('problem' in pattern) throw new Error(`a compiled entry does not parse: ${pattern.problem}`);
  return pattern;
}

/** A pack's entries by section. Those above the first header of a sectioned pack belong to none. */
export function entriesBySection(
  { entries }: Pick<PackSyntax, 'entries'>,
  folder: PackFolder,
): Map<string, WrittenEntry[]> {
  const sections = new Map<string, WrittenEntry[]>();
  for (const entry of entries) {
    const section = isFlat(folder) ? NO_SECTION : entry.header?.text;
    if (section !== undefined) (sections.get(section) ?? sections.set(section, []).get(section))?.push(entry);
  }
  return sections;
}

/** A bad entry loses that entry only. */
export function compileEntries(
  written: readonly WrittenEntry[],
  onFault: (line: number, problem: string) => void,
): CompiledEntry[] {
  return written.flatMap((entry) => {
    const compiled = compileEntry(entry);
    if (!('problem' in compiled)) return [compiled];
    onFault(entry.line, compiled.problem);
    return [];
  });
}
