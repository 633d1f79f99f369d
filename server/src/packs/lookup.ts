import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  configHome,
  type Environment,
  isSamePath,
  nearestInstalledProject,
  projectInstallFolder,
  userInstallFolder,
} from '../system/index.ts';
import { EVIDENCE_CATEGORIES } from './sections/index.ts';
import { PACK_FOLDERS, type PackFolder } from './sections/section.ts';

/** A folder that holds `locale/`, `destructive/` and the others. */
export interface PackRoot {
  readonly path: string;
  /** `no-vibes` roots are the two that no-vibes reads too. */
  readonly owner: 'no-vibes' | 'user' | 'project';
}

/** Where the hook looks for packs, besides the bundled ones. All that it finds are merged. */
export function packRoots(env: Environment, projectFolder: string): PackRoot[] {
  const named = env.LLM_DARK_PATTERNS_PACK_DIR;
  const roots: PackRoot[] = [
    ...(named ? [{ path: resolve(projectFolder, named), owner: 'no-vibes' as const }] : []),
    { path: join(configHome(env), 'llm-dark-patterns', 'packs'), owner: 'no-vibes' },
    { path: join(userInstallFolder(env), 'packs'), owner: 'user' },
    { path: join(projectInstallFolder(projectFolder), 'packs'), owner: 'project' },
  ];
  return roots.filter((root, index) => roots.findIndex(({ path }) => isSamePath(path, root.path)) === index);
}

/** The packs of the project that a folder is in. The search ends with its repository, as a clone has nothing above. */
export function projectPackRoots(env: Environment, start: string): PackRoot[] {
  const project = nearestInstalledProject(start, env);
  if (project === undefined) return [];
  for (let folder = start; folder !== project; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return [];
  }
  return [{ path: join(projectInstallFolder(project), 'packs'), owner: 'project' }];
}

/** The kind of pack that a file is, by the folder that it is in. */
export function folderOf(path: string): PackFolder | undefined {
  return PACK_FOLDERS.find((folder) => folder === basename(dirname(path)));
}

/** Whether a `.txt` file is a pack rather than ordinary text. */
export function isPackPath(path: string): boolean {
  return path.endsWith('.txt') && folderOf(path) !== undefined && basename(dirname(dirname(path))) === 'packs';
}

/** Whether the user chose exactly which programs count as evidence. */
export function limitsEvidence(env: Environment): boolean {
  return listIn(env.LLM_DARK_PATTERNS_EVIDENCE_CATEGORIES) !== undefined;
}

/** The locales that the user chose. Without a choice, a text is read in the languages that it is written in. */
export function chosenLocales(env: Environment): readonly string[] | undefined {
  return listIn(env.LLM_DARK_PATTERNS_LOCALE);
}

/** The locales for a text in which no language but English is recognised. */
export function defaultLocales(env: Environment): readonly string[] {
  return chosenLocales(env) ?? [...new Set(['en', /^[a-z]{2}/.exec(env.LANG ?? '')?.[0] ?? 'en'])];
}

/** `pt.txt` and `pt-BR.house.txt` are both Portuguese. `house.txt` is in no language. */
export function languageOf(fileName: string): string | undefined {
  return /^[a-z]{2,3}(?=(?:[-_][A-Za-z\d]{2,4})?\.)/.exec(fileName)?.[0];
}

/** `en.txt` and `en.house.txt` are both English. */
export function localeOf(fileName: string): string {
  return fileName.slice(0, fileName.indexOf('.'));
}

export function activeEvidenceCategories(env: Environment): readonly string[] {
  return listIn(env.LLM_DARK_PATTERNS_EVIDENCE_CATEGORIES) ?? EVIDENCE_CATEGORIES;
}

/** The file names that the variable selects; undefined when every file loads. */
export function selectedDestructivePacks(env: Environment): string[] | undefined {
  return listIn(env.LLM_DARK_PATTERNS_DESTRUCTIVE_PACKS)?.map((name) => `${name}.txt`);
}

function listIn(variable: string | undefined): string[] | undefined {
  const items = (variable ?? '').split(',').map((item) => item.trim());
  return items.some(Boolean) ? items.filter(Boolean) : undefined;
}
