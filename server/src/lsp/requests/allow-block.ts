import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { allowEntriesFor } from '../../guard/index.ts';
import { loadContext } from '../../hook/index.ts';
import { hookEnvironment, hookStatus, type InstallContext } from '../../install/index.ts';
import { readCommandLine } from '../../shell/index.ts';
import {
  LIMITS,
  lineBreakOf,
  projectInstallFolder,
  readTextFile,
  replaceFiles,
  userInstallFolder,
} from '../../system/index.ts';
import { type Job, siteOf } from './handler.ts';

const HEADING = '# Commands that need no approval. Each entry exempts the one command that it matches.';

export const allowBlock: Job<'truthgate/allowBlock'> = ({ block }, context) => {
  const site = siteOf(block.project, context);
  const line = readCommandLine(block.text, block.kind === 'powershell' ? 'powershell' : 'posix');
  const entries = allowEntriesFor(line, loadContext({ ...site, env: hookEnvironment(site) }).packs);

  const path = join(folderThatMayAllow(site), 'packs', 'allow', 'approved.txt');
  const before = existsSync(path) ? readTextFile(path, LIMITS.packBytes, { keepBom: true, utf8Only: true }) : HEADING;
  const after = `${before.trimEnd()}${`\n\n${entries}`.replaceAll('\n', lineBreakOf(before))}`;
  replaceFiles([{ path, text: after }]);
  return { path, line: after.trimEnd().split('\n').length };
};

/** A user's hook takes no exemption from a project, whereas every hook takes the user's. */
function folderThatMayAllow(site: InstallContext): string {
  const { installs, plugin } = hookStatus(site);
  const hasUserHook = plugin !== undefined || installs.some(({ scope }) => scope === 'user');
  return hasUserHook ? userInstallFolder(site.env) : projectInstallFolder(site.projectFolder);
}
