import { join, resolve } from 'node:path';
import { isPackPath } from '../packs/index.ts';
import { isWorktreesFolder, kindOfPath, listFolder, printable, readTextFile, UserError } from '../system/index.ts';
import { type Finding, type Levels, unreadableFile } from './finding.ts';
import { lint, LINTERS } from './lint.ts';
import type { LintSource } from './linter.ts';
import { startPass } from './proofs.ts';

export interface LintedFile {
  /** As it was given or found. */
  readonly file: string;
  readonly text: string;
  readonly findings: readonly Finding[];
}

/** Dependencies, caches and an agent's copies of the project hold specs that are not the user's. */
const FOREIGN_FOLDER = /(?:^|[\\/])(?:node_modules|\.git|\.venv|\.cache)$/;

/** A file is taken whatever its name. A folder is searched, and must hold something: no findings must mean clean. */
export function findDocuments(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => {
    const kind = kindOfPath(path);
    if (kind === undefined) throw new UserError(`${printable(path)}: no such file or folder`);
    const found = kind === 'folder' ? searchFolder(path).sort() : [path];
    if (found.length > 0) return found;
    throw new UserError(
      `found no truthgate.yaml and no pack in ${printable(resolve(path))}. Name the file, or write a spec with "truthgate init".`,
    );
  });
  return [...new Map(files.map((file) => [resolve(file), file])).values()];
}

export function lintFile(
  file: string,
  { levels, ...options }: Omit<LintSource, 'path' | 'text'> & { readonly levels: Levels },
): LintedFile {
  const linter = /\.txt$/i.test(file) ? LINTERS.pack : LINTERS.spec;
  let text;
  try {
    text = readTextFile(file, linter.limitBytes, { keepBom: true });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { file, text: '', findings: [unreadableFile(error.message.slice(`${file}: `.length))] };
  }
  return { file, text, findings: lint(linter, { ...options, path: resolve(file), text }, startPass().prove, levels) };
}

function searchFolder(folder: string): string[] {
  return listFolder(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return FOREIGN_FOLDER.test(path) || isWorktreesFolder(path) ? [] : searchFolder(path);
    return hasDefaultSpecName(path) || (path.endsWith('.txt') && isPackPath(resolve(path))) ? [path] : [];
  });
}

export function hasDefaultSpecName(path: string): boolean {
  return /(?:^|[\\/.])truthgate\.ya?ml$/.test(path);
}
