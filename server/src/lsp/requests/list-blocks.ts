import { blockLogPath, readBlocks } from '../../hook/index.ts';
import { isWithin, realPlace } from '../../system/index.ts';
import type { Query } from './handler.ts';

const MOST_BLOCKS = 100;

/** The blocks of sessions that were started in one of the folders, or below it. */
export const listBlocks: Query<'truthgate/listBlocks'> = ({ folders }, { env }) => {
  const places = folders.flatMap((folder) => [folder, realPlace(folder)]);
  // A damaged line of the log may have no project.
  const blocks = readBlocks(env).filter(({ project }) => project && places.some((place) => isWithin(place, project)));
  return { logPath: blockLogPath(env), blocks: blocks.slice(0, MOST_BLOCKS) };
};
