import { existsSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { blockLogPath, readBlocks } from '../../hook/block-log.ts';
import type { Query } from './handler.ts';

const MOST_BLOCKS = 100;

/** The blocks of sessions that were started in one of the folders, or below it. */
export const listBlocks: Query<'truthgate/listBlocks'> = ({ folders }, { env }) => {
  const prefixes = folders
    .flatMap((folder) => (existsSync(folder) ? [folder, realpathSync(folder)] : []))
    .map((folder) => join(folder, sep));
  const blocks = readBlocks(env).filter(({ project }) =>
    prefixes.some((prefix) => `${project}${sep}`.startsWith(prefix)),
  );
  return { logPath: blockLogPath(env), blocks: blocks.slice(0, MOST_BLOCKS) };
};
