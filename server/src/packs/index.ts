// Finds, parses and searches packs. A faulty or slow entry costs that entry alone, and is reported.
// A pack can add entries, and can never remove one.
export { bounded } from './boundary.ts';
export { EntrySet, type Hit } from './entry-set.ts';
export {
  compileEntry,
  isCaseSensitive,
  LOOK_KINDS,
  type LookKind,
  lookKindOf,
  type PackEntry,
  parseEntryPattern,
} from './entry.ts';
export {
  type Annotation,
  ANNOTATION_KINDS,
  annotationsOf,
  entriesByHeader,
  type Header,
  isUnclosedHeader,
  narrows,
  type PackSyntax,
  parsePack,
  type Piece,
  type StrayAnnotation,
  type WrittenEntry,
} from './grammar.ts';
export {
  activeEvidenceCategories,
  chosenLocales,
  defaultLocales,
  folderOf,
  isPackPath,
  languageOf,
  localeOf,
  packRoots,
  selectedDestructivePacks,
} from './lookup.ts';
export { entriesIgnoredByNoVibes, noVibesTraps, type Trap } from './no-vibes.ts';
export { destroysNothing, OPTIONAL_PACKS, RELEASE_PACK } from './optional.ts';
export { bundledAllowPacks, type Language, loadPacks, loadProjectPacks, Packs } from './packs.ts';
export { type CloseoutSection, closeoutSections } from './sections/closeout.ts';
export type { ConductSection, ExemptionSection, TriggerSection } from './sections/conduct.ts';
export { namedSections, sectionNamesOf, sectionOf } from './sections/index.ts';
export type { RunnerSection } from './sections/runners.ts';
export { type Boundary, isFlat, PACK_FOLDERS, type PackFolder, type Section } from './sections/section.ts';
