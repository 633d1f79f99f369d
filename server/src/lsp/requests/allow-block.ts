import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { allowEntriesFor } from '../../guard/allow-entry.ts';
import { loadContext } from '../../hook/context.ts';
import { hookEnvironment, hookStatus } from '../../install/status.ts';
import type { Site } from '../../install/target.ts';
import { readCommandLine } from '../../shell/read.ts';
import { projectInstallFolder, userInstallFolder } from '../../system/folders.ts';
import { LIMITS } from '../../system/limits.ts';
import { lineBreakOf } from '../../system/places.ts';
import { replaceFiles } from '../../system/replace-files.ts';
import { readTextFile } from '../../system/text-file.ts';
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
function folderThatMayAllow(site: Site): string {
  const { installs, plugin } = hookStatus(site);
  const hasUserHook = plugin !== undefined || installs.some(({ scope }) => scope === 'user');
  return hasUserHook ? userInstallFolder(site.env) : projectInstallFolder(site.projectFolder);
}
