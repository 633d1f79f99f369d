import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { addBlockAsSample } from '../../calibration/index.ts';
import { allowEntriesFor } from '../../guard/index.ts';
import { blockLogPath, readBlocks } from '../../hook/index.ts';
import { AGENT_LABELS, hookContextOf, type UserProject } from '../../hosts/index.ts';
import { hookStatus } from '../../install/index.ts';
import { readCommandLine } from '../../shell/index.ts';
import {
  isWithin,
  LIMITS,
  lineBreakOf,
  projectInstallFolder,
  readTextFile,
  realPlace,
  replaceFiles,
  userInstallFolder,
} from '../../system/index.ts';
import type { Job, Query } from './handler.ts';

const MOST_BLOCKS = 100;

const HEADING = '# Commands that need no approval. Each entry exempts the one command that it matches.';

/** The blocks of sessions that were started in one of the folders, or below it. */
export const listBlocks: Query<'truthgate/listBlocks'> = ({ folders }, { env }) => {
  const places = folders.flatMap((folder) => [folder, realPlace(folder)]);
  const labels = new Map<string | undefined, string>(Object.entries(AGENT_LABELS));
  // A damaged line of the log may have no project.
  const blocks = readBlocks(env).filter(({ project }) => project && places.some((place) => isWithin(place, project)));
  return {
    logPath: blockLogPath(env),
    blocks: blocks.slice(0, MOST_BLOCKS).map((block) => ({ ...block, agentLabel: labels.get(block.agent) })),
  };
};

export const allowBlock: Job<'truthgate/allowBlock'> = ({ block }, { env }) => {
  const project = { env, projectFolder: block.project };
  const line = readCommandLine(block.text, block.kind === 'powershell' ? 'powershell' : 'posix');
  const entries = allowEntriesFor(line, hookContextOf(project).packs);

  const path = join(folderThatMayAllow(project), 'packs', 'allow', 'approved.txt');
  const before = existsSync(path) ? readTextFile(path, LIMITS.packBytes, { keepBom: true, utf8Only: true }) : HEADING;
  const after = `${before.trimEnd()}${`\n\n${entries}`.replaceAll('\n', lineBreakOf(before))}`;
  replaceFiles([{ path, text: after }]);
  return { path, line: after.trimEnd().split('\n').length };
};

export const sampleBlock: Job<'truthgate/sampleBlock'> = async ({ path, block, expect }) => ({
  path,
  ...(await addBlockAsSample(path, block, expect)),
});

/** A user's hook takes no exemption from a project, whereas every hook takes the user's. */
function folderThatMayAllow(project: UserProject): string {
  const { installs, plugin } = hookStatus(project);
  const hasUserHook = plugin !== undefined || installs.some(({ scope }) => scope === 'user');
  return hasUserHook ? userInstallFolder(project.env) : projectInstallFolder(project.projectFolder);
}
