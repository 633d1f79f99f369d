export const PACK_FOLDERS = ['locale', 'evidence', 'destructive', 'allow', 'runners'] as const;
export type PackFolder = (typeof PACK_FOLDERS)[number];

/** What must surround a match of an entry. */
export type Boundary =
  /** No letter on either side, but for scripts without spaces. Digits, `_` and `-` are boundaries, unlike with `\b`. */
  | 'letters'
  | 'anywhere'
  /** At the start of a line, after any Markdown or quotation marks. */
  | 'line-start'
  /** At the start of a command, up to the end of one of its words. */
  | 'command-start';

/** A `[section]` that some rule reads. */
export interface Section {
  readonly name: string;
  readonly folder: PackFolder;
  /** The hook rule that reads it. */
  readonly rule: string;
  readonly boundary: Boundary;
  /** One or two sentences for the editor: what an entry here means. */
  readonly summary: string;
  /** The sections of the runner packs come in groups, whose entries are tried on the same texts. */
  readonly group?: string;
  readonly triedOn?: string;
  /** An entry can only make the hook stricter. A user-scope hook takes no other entries from a project. */
  readonly restricts?: boolean;
  /** Entries see one clause at a time, so they never see the marks and conjunctions that end a clause. */
  readonly perClause?: boolean;
  /** English entries apply whatever the locale. Otherwise they do only when the chosen locales have none. */
  readonly alwaysEnglish?: boolean;
}

/** Entries of these folders are tried on commands, and a header in them means nothing. */
export function isFlat(folder: PackFolder): boolean {
  return folder === 'destructive' || folder === 'allow';
}

/** Sections of the locale packs that share their traits, from their names and summaries. */
export function localeSections(
  rule: string,
  summaries: Readonly<Record<string, string>>,
  traits: Partial<Section>,
): Section[] {
  return Object.entries(summaries).map(([name, summary]) => ({
    name,
    summary,
    folder: 'locale',
    rule,
    boundary: 'letters',
    ...traits,
  }));
}
