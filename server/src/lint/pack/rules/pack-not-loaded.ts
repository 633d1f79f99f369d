import { basename } from 'node:path';
import {
  chosenLocales,
  folderOf,
  languageOf,
  localeOf,
  packRoots,
  selectedDestructivePacks,
} from '../../../packs/index.ts';
import { isSamePath, lineAt, PROJECT_INSTALL_PATH } from '../../../system/index.ts';
import { type PackInPlace, packRule } from '../linted-pack.ts';

export const packNotLoaded = packRule('pack-not-loaded', 'info', function* (pack) {
  const message = messageAbout(pack);
  if (message) yield { span: lineAt(pack.source.text, 0), message };
});

function messageAbout(pack: PackInPlace): string | undefined {
  const { source, folder, hook } = pack;
  if (hook.bundled === 'source') return undefined;
  if (hook.bundled)
    return 'This pack is built into the hook, so an edit here has no effect. Put your entries in a pack of your own.';
  const reason = whyNotLoaded(pack);
  if (reason) return `The hook does not load this pack: ${reason}.`;
  const name = basename(source.path);
  const code = folder === 'locale' && !chosenLocales(hook.env) ? languageOf(name) : undefined;
  if (!code || new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(code)) return undefined;
  return `The hook takes "${code}" for a language, so it does not read English with this pack. If it is English, name the file en.${name}.`;
}

function whyNotLoaded({ source: { path }, folder, hook }: PackInPlace): string | undefined {
  const { env, root, projectFolder } = hook;
  const name = basename(path);
  if (!packRoots(env, projectFolder).some((known) => isSamePath(known.path, root)) || !folderOf(path)) {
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
