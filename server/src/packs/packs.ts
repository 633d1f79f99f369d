import { resolve } from 'node:path';
import { type Environment, lazy } from '../system/index.ts';
import { EntrySet } from './entry-set.ts';
import { NO_SECTION, type PackEntry } from './entry.ts';
import {
  activeEvidenceCategories,
  activeLocales,
  limitsEvidence,
  localeOf,
  type PackRoot,
  packRoots,
  projectPackRoots,
  selectedDestructivePacks,
} from './lookup.ts';
import { bundledPacks, type PackFile, userPacks } from './pack-file.ts';
import { Searcher } from './searcher.ts';
import { ALLOW, BINARIES, DESTRUCTIVE, namedSections } from './sections/index.ts';
import type { PackFolder, Section } from './sections/section.ts';

export interface PackOptions {
  readonly env: Environment;
  readonly projectFolder: string;
  /** Take from the project's packs only what makes the hook stricter. */
  readonly restrictOnly?: boolean;
  /** Texts that stand in for the files at these paths. */
  readonly unsaved?: ReadonlyMap<string, string>;
  /** The bundled `allow/` packs that were opted into. A user's own always load. */
  readonly allow?: readonly string[];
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

/** The vocabulary in force for a project. Nothing is read until a rule asks for it. */
export class Packs {
  private readonly faultsFound = new Set<string>();
  private readonly filesByFolder = new Map<PackFolder, PackFile[]>();
  private readonly sets = new Map<Section, EntrySet>();
  private readonly searcher = new Searcher(({ file, line }, reason) =>
    this.faultsFound.add(`${file}:${line}: this entry could not be applied, because ${reason}.`),
  );

  constructor(
    private readonly options: PackOptions,
    private readonly parent?: Packs,
  ) {}

  /** What is wrong with the entries that were asked for so far, as sentences. */
  get faults(): string[] {
    return [...this.faultsFound];
  }

  get limitsEvidence(): boolean {
    return limitsEvidence(this.options.env);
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

  /** Every entry in force, or those of one folder. Afterwards `faults` is complete. */
  allEntries(folder?: PackFolder): PackEntry[] {
    return [...namedSections(), BINARIES, DESTRUCTIVE, ALLOW]
      .filter((section) => !folder || section.folder === folder)
      .flatMap((section) => this.setOf(section).entries);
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

  private setOf(section: Section): EntrySet {
    const set =
      this.sets.get(section) ??
      this.parent?.setOf(section) ??
      new EntrySet(this.entriesOf(section), section.boundary, this.searcher);
    this.sets.set(section, set);
    return set;
  }

  private entriesOf(section: Section): PackEntry[] {
    const { env, restrictOnly, allow = [] } = this.options;
    const files = this.filesIn(section.folder).filter(
      ({ root }) => !restrictOnly || section.restricts === true || root?.owner !== 'project',
    );
    const entriesIn = (isChosen: (file: PackFile) => boolean, name = section.name) =>
      files.filter(isChosen).flatMap((file) => file.entriesOf(name));

    switch (section.folder) {
      case 'locale': {
        const locales = [...activeLocales(env), ...(section.alwaysEnglish ? ['en'] : [])];
        const isActive = ({ name }: PackFile) => locales.includes(localeOf(name));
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
        const entries = entriesIn(({ name }) => selected?.includes(name) ?? true, NO_SECTION);
        if (entries.length > 0) return entries;
        // As in no-vibes, a list that names no pack does not switch the guard off.
        this.faultsFound.add('LLM_DARK_PATTERNS_DESTRUCTIVE_PACKS names no pack that exists, so all of them apply.');
        return entriesIn(() => true, NO_SECTION);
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
