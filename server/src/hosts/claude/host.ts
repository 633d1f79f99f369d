import { dirname, join } from 'node:path';
import type { HookLocations } from '../../guard/index.ts';
import { isSamePath } from '../../system/index.ts';
import type { HostAdapter, HostSettings } from '../adapter.ts';
import { readEvent } from './event.ts';
import { replyTo } from './reply.ts';

import { unwiredRuleNotices } from './wiring/entries.ts';
import { configFolder, MANAGED_FOLDERS } from './wiring/target.ts';

const SETTINGS_FILES = ['settings.json', 'settings.local.json'];
// Windows and macOS ignore letter case, and Windows also dots, spaces and a stream's name at the end.
const PERSONAL_SETTINGS = /(?:^|\/)\.claude\/[^/]*\.local\.json(?:[. ]{1,9}|::?\$data)?$/i;

export const claudeCode: HostAdapter = {
  name: 'claude',
  recognises: (payload) => 'prompt_id' in payload,
  startFolder: (env) => env.CLAUDE_PROJECT_DIR || undefined,
  readEvent,
  replyTo,

  variables: (projectFolder) => ({ CLAUDE_PROJECT_DIR: projectFolder }),
  protectedPaths,
  isSecretPath: (path) => PERSONAL_SETTINGS.test(path),
  actionOnHook: (program, words) => (program === 'claude' ? actionOnPlugin(words) : undefined),
  // `--print` and the SDKs keep the permission mode, though they may have no way to ask.
  mayBeUnattended: (env) => env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk') === true,
  wiringNotices: unwiredRuleNotices,
};

function protectedPaths({ env, projectFolder }: HookLocations): HostSettings {
  const entries = [join(projectFolder, '.claude'), configFolder(env)].flatMap((folder) =>
    SETTINGS_FILES.map((name) => join(folder, name)),
  );
  return { folderNames: ['.claude'], entries, switches: Object.values(MANAGED_FOLDERS) };
}

/** A plugin's wiring lies beside the folder of its programs. */
export function pluginFolders({ env, hookFolder }: HookLocations): string[] {
  return env.CLAUDE_PLUGIN_ROOT && isSamePath(dirname(hookFolder), env.CLAUDE_PLUGIN_ROOT) ? [dirname(hookFolder)] : [];
}

function actionOnPlugin(words: readonly string[]): string | undefined {
  const [, action] = /^\S+ plugins? (?:marketplace )?(disable|uninstall|remove|rm) /.exec(words.join(' ')) ?? [];
  if (!action || !words.some((word) => /^(truthgate(@|$)|--all$|-a$)/.test(word))) return undefined;
  return action === 'disable' ? action : 'uninstall';
}
