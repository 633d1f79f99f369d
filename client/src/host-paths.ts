// The client's only paths that name a host. It cannot import the server's, which are in hosts/.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const INSTALL_FOLDER = '.claude/truthgate';

const SETTINGS = [
  '.claude',
  '.claude/settings*.json',
  '.codex',
  '.codex/*',
  '.gemini',
  '.gemini/*.json',
  '.cursor',
  '.cursor/*.json',
  '.github/hooks',
  '.github/hooks/*',
  '.github/copilot/*',
  '.opencode',
  '.opencode/plugins',
  '.opencode/plugins/*',
];

/** The files whose change can alter the hook's status. */
export const HOOK_FILES_GLOB = `**/{${SETTINGS.join()},${INSTALL_FOLDER},${INSTALL_FOLDER}/**}`;

const RUNS_HOOK = /truthgate[/\\]+hook\.cjs|"truthgate@[^"]*"\s*:\s*true/;

/** What an install for the user writes, for any agent, and what enabling the plugin does. */
export function userHookFiles(): string[] {
  return ['truthgate/installed.json', 'settings.json'].map((name) => join(userConfigFolder(), name));
}

function userConfigFolder(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
}

/** Whether a project or its user has a trace of the hook. Every window asks, so it reads a few files and no more. */
export function mayHaveHook(projectFolder: string): boolean {
  if (existsSync(join(projectFolder, INSTALL_FOLDER, 'config.json'))) return true;
  return [join(projectFolder, '.claude'), userConfigFolder()].some(
    (folder) =>
      existsSync(join(folder, 'truthgate', 'installed.json')) ||
      ['settings.json', 'settings.local.json'].some((name) => RUNS_HOOK.test(textOf(join(folder, name)))),
  );
}

function textOf(path: string): string {
  try {
    return statSync(path).isFile() ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}
