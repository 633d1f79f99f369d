// Where the Bash no-vibes reads a pack differently. People may run both for a while, or share packs with its users.
import { basename, join } from 'node:path';
import { type Environment, lineAt, type Span } from '../system/index.ts';
import { compileEntry } from './entry.ts';
import { entriesByHeader, type PackSyntax, parsePack, type WrittenEntry } from './grammar.ts';
import { packRoots, selectedDestructivePacks } from './lookup.ts';
import { isOptional } from './optional.ts';
import { bundledPacks, packPaths, readPack } from './pack-file.ts';
import type { PackFolder } from './sections/section.ts';

const FOLDERS_IT_READS = ['locale', 'evidence', 'destructive'] as const;

const CAUSES = {
  crlf: 'no-vibes sees no header in a file with CRLF line ends',
  bom: 'no-vibes takes the byte order mark for part of the first line',
  'padded-header': 'no-vibes opens a section only on a line that holds nothing but its header',
  'bracketed-entry': 'no-vibes takes a line that starts with [ and ends with ] for the end of the section',
  'leading-bracket': 'no-vibes drops every line of a destructive pack that starts with [',
  'no-final-newline': 'no-vibes drops the last line of a destructive pack unless a line break ends it',
};

export interface Trap {
  readonly kind: keyof typeof CAUSES;
  readonly cause: string;
  readonly span: Span;
  /** The entries that we load and no-vibes does not. */
  readonly lost: readonly WrittenEntry[];
}

export interface IgnoredEntry {
  readonly file: string;
  readonly line: number;
  readonly pattern: string;
  readonly why: string;
}

export function noVibesTraps(text: string, syntax: PackSyntax, folder: PackFolder): Trap[] {
  if (!FOLDERS_IT_READS.some((name) => name === folder)) return [];
  return folder === 'destructive' ? flatTraps(text, syntax) : sectionedTraps(text, syntax);
}

/** The entries in no-vibes' own folders that it never applied, and that we will. */
export function entriesIgnoredByNoVibes(env: Environment, projectFolder: string): IgnoredEntry[] {
  const reading = { onFault: () => undefined };
  const selected = selectedDestructivePacks(env);
  const defaultNames = bundledPacks('destructive').flatMap((file) => (isOptional(file) ? [] : file.name));
  const ignoredIn = (file: string, folder: PackFolder): IgnoredEntry[] => {
    if (folder === 'destructive' && selected?.includes(basename(file)) === false) return [];
    const text = readPack(file, reading);
    const syntax = parsePack(text);
    const isNamed =
      folder === 'destructive'
        ? (selected ?? defaultNames).includes(basename(file))
        : folder === 'locale'
          ? !/\..*\./.test(basename(file))
          : basename(file) === 'binaries.txt';
    const losses = isNamed
      ? noVibesTraps(text, syntax, folder)
      : [{ cause: 'no-vibes loads no pack of this name', lost: syntax.entries }];
    const causes = new Map(losses.flatMap(({ cause, lost }) => lost.map((entry) => [entry, cause] as const)));
    const applied = [...causes].filter(([entry]) => !('problem' in compileEntry(entry)));
    return applied.map(([{ line, text: pattern }, why]) => ({ file, line, pattern, why }));
  };
  return packRoots(env, projectFolder)
    .filter(({ owner }) => owner === 'no-vibes')
    .flatMap(({ path }) =>
      FOLDERS_IT_READS.flatMap((folder) =>
        packPaths(join(path, folder), reading).flatMap((file) => ignoredIn(file, folder)),
      ),
    );
}

function flatTraps(text: string, { entries }: PackSyntax): Trap[] {
  return entries.flatMap((entry) => {
    if (entry.text.startsWith('[')) return [trap('leading-bracket', entry, [entry])];
    if (entry.line === 1 && text.startsWith('\ufeff')) return [trap('bom', entry, [entry])];
    return entry === entries.at(-1) && !text.includes('\n', entry.end)
      ? [trap('no-final-newline', entry, [entry])]
      : [];
  });
}

function sectionedTraps(text: string, syntax: PackSyntax): Trap[] {
  const { headers } = syntax;
  const sections = entriesByHeader(syntax);
  const crlf = headers.filter((header) => text[lineAt(text, header.start).end] === '\r');
  const traps = crlf.slice(0, 1).map((first) =>
    trap(
      'crlf',
      first,
      crlf.flatMap((header) => sections.get(header) ?? []),
    ),
  );
  for (const header of headers) {
    const own = sections.get(header) ?? [];
    const line = lineAt(text, header.start);
    const closing = own.findIndex((entry) => text[entry.start - 1] === '\n' && /^\[.*\]$/s.test(entry.text));
    if (header.line === 1 && text.startsWith('\ufeff')) traps.push(trap('bom', header, own));
    if (text.slice(line.start, line.end) !== `[${header.text}]`) traps.push(trap('padded-header', line, own));
    else if (own[closing]) traps.push(trap('bracketed-entry', own[closing], own.slice(closing)));
  }
  return traps;
}

function trap(kind: Trap['kind'], { start, end }: Span, lost: readonly WrittenEntry[]): Trap {
  return { kind, cause: CAUSES[kind], span: { start, end }, lost };
}
