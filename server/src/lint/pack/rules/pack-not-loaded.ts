import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  chosenLocales,
  folderOf,
  languageOf,
  localeOf,
  packRoots,
  selectedDestructivePacks,
} from '../../../packs/index.ts';
import { isSamePath, lineAt, orUndefined, parseJsonObject, PROJECT_INSTALL_PATH } from '../../../system/index.ts';
import { type LintedPack, packRule } from '../linted-pack.ts';

export const packNotLoaded = packRule('pack-not-loaded', 'info', function* (pack) {
  const reason = whyNotLoaded(pack);
  if (reason) yield { span: lineAt(pack.source.text, 0), message: `The hook does not load this pack: ${reason}.` };
});

function whyNotLoaded({ source: { path, env, projectFolder }, folder }: LintedPack): string | undefined {
  const name = basename(path);
  const root = dirname(dirname(path));
  if (isBundledRoot(root)) return undefined;
  // A project need not be the folder that is open, so any project's own root counts.
  const isLoadedRoot = [projectFolder, join(root, '..', '..', '..')].some((project) =>
    packRoots(env, project).some((known) => isSamePath(known.path, root)),
  );
  if (!isLoadedRoot || !folderOf(path)) {
    return `it does not look in this folder. Move the pack to ${PROJECT_INSTALL_PATH}/packs/${folder}/, or point LLM_DARK_PATTERNS_PACK_DIR at a folder that holds ${folder}/`;
  }
  if (!name.endsWith('.txt') || name.startsWith('.'))
    return 'the name of a pack ends in .txt, and does not start with a dot';
  if (folder === 'destructive' && selectedDestructivePacks(env)?.includes(name) === false) {
    return 'LLM_DARK_PATTERNS_DESTRUCTIVE_PACKS does not name it. Add it there, or unset the variable';
  }
  const locale = localeOf(name);
  if (folder !== 'locale' || (chosenLocales(env)?.includes(locale) ?? languageOf(name))) return undefined;
  const rename = languageOf(name) ? 'Add' : `Name the file en.${name}, or add`;
  return `"${locale}" is not an active locale. ${rename} it to LLM_DARK_PATTERNS_LOCALE, as in en,${locale}`;
}

/** The packs of Truthgate itself, in a checkout or in the extension, are compiled into the hook. */
function isBundledRoot(root: string): boolean {
  const manifest = orUndefined(() => readFileSync(join(root, '..', 'package.json'), 'utf8'));
  return parseJsonObject(manifest ?? '')?.name === 'truthgate';
}
