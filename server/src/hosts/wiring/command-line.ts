// A host gives the hook's line to sh, Git Bash, cmd or PowerShell, and a committed line may run in any of them.
import { join } from 'node:path';
import { PROJECT_INSTALL_PATH, withDrive } from '../../system/index.ts';
import type { InstallTarget } from './target.ts';

/** What one of the shells does not take literally between double quotes. PowerShell reads curly quotes as quotes. */
const SPECIAL = /["$`\\\u201c-\u201e]/;

/** Starts the hook in a folder by its whole path. */
export function commandByPath(folder: string): string {
  const file = join(folder, 'hook.cjs');
  const path = process.platform === 'win32' ? withDrive(file).replaceAll('\\', '/') : file;
  if (!SPECIAL.test(path)) return `node "${path}"`;
  const encoded = path.split('/').map(encodeURIComponent).join('/').replaceAll("'", '%27');
  return `node -e "require(decodeURIComponent('${encoded}'))"`;
}

/** Starts a target's hook and names its agent. By default the agent runs a project's line in the project's folder. */
export function namedCommand(
  { agent, scope, folder }: InstallTarget,
  inProject = `node ${PROJECT_INSTALL_PATH}/hook.cjs`,
): string {
  return `${scope === 'user' ? commandByPath(folder) : inProject} ${agent}`;
}
