import { dirname, join } from 'node:path';
import type { HookLocations, HostPaths } from '../../guard/index.ts';
import { isSamePath } from '../../system/index.ts';
import type { HostAdapter } from '../adapter.ts';
import { readEvent } from './event.ts';
import { replyTo } from './reply.ts';
import { openTranscript } from './transcript/open.ts';
import { unwiredRuleNotices } from './wiring/handlers.ts';
import { configFolder, MANAGED_FOLDERS } from './wiring/target.ts';

const SETTINGS_FILES = ['settings.json', 'settings.local.json'];
// Windows and macOS ignore letter case, and Windows also dots, spaces and a stream's name at the end.
const PERSONAL_SETTINGS = /(?:^|\/)\.claude\/[^/]*\.local\.json(?:[. ]{1,9}|::?\$data)?$/i;

export const claudeCode: HostAdapter = {
  recognises: (payload) => 'prompt_id' in payload,
  startFolder: (env) => env.CLAUDE_PROJECT_DIR || undefined,
  readEvent,
  replyTo,
  openTranscript,
  variables: (projectFolder) => ({ CLAUDE_PROJECT_DIR: projectFolder }),
  protectedPaths,
  isSecretPath: (path) => PERSONAL_SETTINGS.test(path),
  actionOnHook: (program, words) => (program === 'claude' ? actionOnPlugin(words) : undefined),
  wiringNotices: unwiredRuleNotices,
};

function protectedPaths({ env, projectFolder, hookFolder }: HookLocations): HostPaths {
  const settings = [join(projectFolder, '.claude'), configFolder(env)].flatMap((folder) =>
    SETTINGS_FILES.map((name) => join(folder, name)),
  );
  // A plugin's wiring lies beside the folder of its programs.
  const isPlugin = !!env.CLAUDE_PLUGIN_ROOT && isSamePath(dirname(hookFolder), env.CLAUDE_PLUGIN_ROOT);
  return {
    folderName: '.claude',
    files: isPlugin ? [dirname(hookFolder)] : [],
    wiring: [...settings, ...Object.values(MANAGED_FOLDERS)],
  };
}

function actionOnPlugin(words: readonly string[]): string | undefined {
  const [, action] = /^\S+ plugins? (?:marketplace )?(disable|uninstall|remove|rm) /.exec(words.join(' ')) ?? [];
  if (!action || !words.some((word) => /^(truthgate(@|$)|--all$|-a$)/.test(word))) return undefined;
  return action === 'disable' ? action : 'uninstall';
}
