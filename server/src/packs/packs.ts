import { resolve } from 'node:path';
import { type Environment, lazy } from '../system/index.ts';
import { EntrySet } from './entry-set.ts';
import { NO_SECTION, type PackEntry } from './entry.ts';
import {
  activeEvidenceCategories,
  chosenLocales,
  defaultLocales,
  languageOf,
  limitsEvidence,
  localeOf,
  type PackRoot,
  packRoots,
  projectPackRoots,
  selectedDestructivePacks,
} from './lookup.ts';
import { isOptional } from './optional.ts';
import { bundledPacks, type PackFile, userPacks } from './pack-file.ts';
import { Searcher } from './searcher.ts';
import {
  ALLOW,
  BINARIES,
  DESTRUCTIVE,
  LANGUAGE_WORD,
  namedSections,
  sectionNamesOf,
  sectionOf,
} from './sections/index.ts';
import { isFlat, type PackFolder, type Section } from './sections/section.ts';

export interface PackOptions {
  readonly env: Environment;
  readonly projectFolder: string;
  /** Take from the project's packs only what makes the hook stricter. */
  readonly restrictOnly?: boolean;
  /** Texts that stand in for the files at these paths. */
  readonly unsaved?: ReadonlyMap<string, string>;
  /** The bundled `allow/` packs that were opted into. A user's own always load. */
  readonly allow?: readonly string[];
  /** The optional `destructive/` packs that were opted into. */
  readonly guard?: readonly string[];
  /** Where to look besides the bundled packs. By default, everywhere that the hook does. */
  readonly roots?: readonly PackRoot[];
}

const sectionsByName = lazy(() => new Map(namedSections().map((section) => [section.name, section])));

export function loadPacks(options: PackOptions): Packs {
  return new Packs(options);
}

/** The bundled packs and the project's own, and none of the user's, so that CI and every laptop agree. */
export function loadProjectPacks(env: Environment, folder: string): Packs {
  return new Packs({ env: {}, projectFolder: folder, roots: projectPackRoots(env, resolve(folder)) });
}

export function bundledAllowPacks(): string[] {
  return bundledPacks('allow').map(({ name }) => name.replace(/\.txt$/, ''));
}

/** Of a language, the entries that tell whether a text is written in it. */
export interface Language {
  readonly code: string;
  /** Its `language_word` entries. */
  readonly words: EntrySet;
  /** The claims, triggers and negations of its installed packs, as those written for no-vibes list no words. */
  readonly installed: () => EntrySet;
}

/** The vocabulary in force for a project. Nothing is read until a rule asks for it. */
export class Packs {
  private readonly faultsFound: Set<string>;
  private readonly filesByFolder: Map<PackFolder, PackFile[]>;
  private readonly searcher: Searcher;
  private readonly byLanguages: Map<string, Packs>;
  private readonly sets = new Map<Section, EntrySet>();

  /** Without `locales`, the packs have the locales of their parent, or else the default ones. */
  constructor(
    private readonly options: PackOptions,
    private readonly parent?: Packs,
    private readonly locales?: readonly string[],
  ) {
    this.faultsFound = parent?.faultsFound ?? new Set();
    this.filesByFolder = parent?.filesByFolder ?? new Map<PackFolder, PackFile[]>();
    this.byLanguages = parent?.byLanguages ?? new Map([['', this]]);
    this.searcher =
      parent?.searcher ??
      new Searcher(({ file, line }, reason) =>
        this.faultsFound.add(`${file}:${line}: this entry could not be applied, because ${reason}.`),
      );
  }

  /** The languages that a text may be read in, the default ones first. None when the locales are fixed. */
  readonly languages = lazy((): Language[] => {
    if (this.parent) return this.locales ? this.parent.languages() : [];
    if (chosenLocales(this.options.env)) return [];
    const found = this.filesIn('locale').flatMap(({ name }) => languageOf(name) ?? []);
    return Array.from(new Set([...defaultLocales(this.options.env), ...found]), (code) => this.language(code));
  });

  /** What is wrong with the entries that were asked for so far, as sentences. */
  get faults(): string[] {
    return [...this.faultsFound];
  }

  get limitsEvidence(): boolean {
    return limitsEvidence(this.options.env);
  }

  get restrictOnly(): boolean {
    return this.options.restrictOnly === true;
  }

  /** The project's entries in a folder that are not taken, because they could let more through. */
  leftOut(folder: PackFolder): PackEntry[] {
    const files = this.restrictOnly ? this.filesIn(folder).filter(({ root }) => root?.owner === 'project') : [];
    return (isFlat(folder) ? [NO_SECTION] : sectionNamesOf(folder))
      .filter((name) => !sectionOf(folder, name)?.restricts)
      .flatMap((name) => files.flatMap((file) => file.entriesOf(name)));
  }

  /** A section of the `locale/` or `runners/` packs. */
  section(name: string): EntrySet {
    const section = sectionsByName().get(name);
    if (!section) throw new Error(`no section is declared as ${name}`);
    return this.setOf(section);
  }

  binaries(): EntrySet {
    return this.setOf(BINARIES);
  }

  destructive(): EntrySet {
    return this.setOf(DESTRUCTIVE);
  }

  allow(): EntrySet {
    return this.setOf(ALLOW);
  }

  /** These packs in English and some of `languages`. With none, in the default locales. */
  inLanguages(codes: readonly string[]): Packs {
    if (this.parent) return this.locales ? this.parent.inLanguages(codes) : this;
    const key = codes.toSorted().join();
    const packs = this.byLanguages.get(key) ?? new Packs(this.options, this, ['en', ...codes]);
    this.byLanguages.set(key, packs);
    return packs;
  }

  /** Every entry in force in any language, or those of one folder. Afterwards `faults` is complete. */
  allEntries(folder?: PackFolder): PackEntry[] {
    const packs = folder && folder !== 'locale' ? this : this.inLanguages(this.languages().map(({ code }) => code));
    return [...namedSections(), BINARIES, DESTRUCTIVE, ALLOW]
      .filter((section) => !folder || section.folder === folder)
      .flatMap((section) => packs.setOf(section).entries);
  }

  /** The same on two machines exactly when the same entries are in force. */
  hash(folder?: PackFolder): string {
    const meaning = this.allEntries(folder).map((entry) => [
      entry.section,
      entry.pattern,
      entry.unless,
      entry.caseSensitive,
    ]);
    return process.getBuiltinModule('node:crypto').createHash('sha256').update(JSON.stringify(meaning)).digest('hex');
  }

  /** These packs, but with one entry alone in its section: how an entry's examples are tried. */
  only(section: Section, entry: PackEntry): Packs {
    const packs = new Packs(this.options, this);
    packs.sets.set(section, new EntrySet([entry], section.boundary, packs.searcher));
    return packs;
  }

  private language(code: string): Language {
    const setOf = (sections: readonly Section[], isChosen: (file: PackFile) => boolean) => {
      const entries = sections.flatMap((section) =>
        this.filesFor(section)
          .filter((file) => languageOf(file.name) === code && isChosen(file))
          .flatMap((file) => file.entriesOf(section.name)),
      );
      return new EntrySet(entries, 'letters', this.searcher);
    };
    const isTelling = ({ folder, restricts, name }: Section) =>
      folder === 'locale' && (restricts ?? name === 'negation');
    const isInstalled = ({ name, root }: PackFile) => root !== undefined && languageOf(name) === code;
    return {
      code,
      words: setOf([LANGUAGE_WORD], () => true),
      installed: lazy(() =>
        setOf(this.filesIn('locale').some(isInstalled) ? namedSections().filter(isTelling) : [], isInstalled),
      ),
    };
  }

  private setOf(section: Section): EntrySet {
    const isInherited = !this.locales || section.folder !== 'locale';
    const set =
      this.sets.get(section) ??
      (isInherited ? this.parent?.setOf(section) : undefined) ??
      new EntrySet(this.entriesOf(section), section.boundary, this.searcher);
    this.sets.set(section, set);
    return set;
  }

  private entriesOf(section: Section): PackEntry[] {
    const { env, restrictOnly, allow = [], guard = [] } = this.options;
    const files = this.filesFor(section);
    const entriesIn = (isChosen: (file: PackFile) => boolean, name = section.name) =>
      files.filter(isChosen).flatMap((file) => file.entriesOf(name));

    switch (section.folder) {
      case 'locale': {
        const locales = [...(this.locales ?? defaultLocales(env)), ...(section.alwaysEnglish ? ['en'] : [])];
        const codeOf = chosenLocales(env) ? localeOf : languageOf;
        const isActive = ({ name }: PackFile) => locales.includes(codeOf(name) ?? '');
        const entries = entriesIn(isActive);
        // A project must not be able to push English out by giving a locale its first entry.
        const hasOwn = restrictOnly ? entriesIn((file) => isActive(file) && file.root?.owner !== 'project') : entries;
        return hasOwn.length > 0
          ? entries
          : [...entries, ...entriesIn(({ name, root }) => !root && localeOf(name) === 'en')];
      }
      case 'evidence':
        return activeEvidenceCategories(env).flatMap((category) => entriesIn(() => true, category));
      case 'destructive': {
        const selected = selectedDestructivePacks(env);
        const isOn = (file: PackFile) => !isOptional(file) || guard.some((pack) => `${pack}.txt` === file.name);
        // The first entry that matches is reported, and a loss matters more than a skipped check.
        const entriesOfPacks = (isChosen: (file: PackFile) => boolean) => [
          ...entriesIn((file) => isChosen(file) && !isOptional(file), NO_SECTION),
          ...entriesIn((file) => isChosen(file) && isOptional(file), NO_SECTION),
        ];
        const entries = entriesOfPacks((file) => selected?.includes(file.name) ?? isOn(file));
        if (entries.length > 0) return entries;
        // As in no-vibes, a list that names no pack does not switch the guard off.
        this.faultsFound.add('LLM_DARK_PATTERNS_DESTRUCTIVE_PACKS names no pack that exists, so all of them apply.');
        return entriesOfPacks(isOn);
      }
      case 'allow':
        return entriesIn(
          ({ name, root }) => root !== undefined || allow.some((pack) => `${pack}.txt` === name),
          NO_SECTION,
        );
      case 'runners':
        return entriesIn(() => true);
    }
  }

  private filesFor({ folder, restricts }: Section): PackFile[] {
    const takesProject = !this.options.restrictOnly || restricts === true;
    return this.filesIn(folder).filter(({ root }) => takesProject || root?.owner !== 'project');
  }

  private filesIn(folder: PackFolder): PackFile[] {
    const known = this.filesByFolder.get(folder);
    if (known) return known;
    const { env, projectFolder, unsaved, roots = packRoots(env, projectFolder) } = this.options;
    const reading = { unsaved, onFault: (fault: string) => this.faultsFound.add(fault) };
    const files = [...roots.flatMap((root) => userPacks(root, folder, reading)), ...bundledPacks(folder)];
    this.filesByFolder.set(folder, files);
    return files;
  }
}
