import { detailOfStep, reviewRange, sampleClaim, summarizeSessions, turnOfBlock } from '../../review/index.ts';
import { kindOfPath, uniqueBy } from '../../system/index.ts';
import type { Job, Query } from './handler.ts';

const MOST_SESSIONS = 100;

export const listSessions: Query<'truthgate/listSessions'> = ({ folders }, { env }) => {
  const problems = new Set<string>();
  // A session in a folder that lies inside another is listed once, for the inner one.
  const found = folders
    .filter((folder) => kindOfPath(folder) === 'folder')
    .sort((a, b) => a.length - b.length)
    .flatMap((folder) =>
      summarizeSessions({ env, projectFolder: folder }, MOST_SESSIONS + 1, problems).map((session) => ({
        ...session,
        folder,
      })),
    );
  const sessions = uniqueBy(found, ({ path }) => path).sort((a, b) => b.changedMs - a.changedMs);
  return {
    sessions: sessions.slice(0, MOST_SESSIONS),
    hasMore: sessions.length > MOST_SESSIONS,
    problems: [...problems],
  };
};

export const reviewSession: Job<'truthgate/reviewSession'> = ({ path, folder, from, to }, { env, signal }) =>
  reviewRange(path, { from, to }, { env, projectFolder: folder, signal });

export const showStep: Job<'truthgate/showStep'> = ({ path, folder, turn, step }, { env }) =>
  detailOfStep(path, turn, step, { env, projectFolder: folder });

export const findBlock: Job<'truthgate/findBlock'> = async ({ block }) => (await turnOfBlock(block)) ?? null;

export const addClaimAsSample: Job<'truthgate/sampleClaim'> = ({ samplesPath, expect, folder, ...place }, { env }) => ({
  path: samplesPath,
  ...sampleClaim(samplesPath, place, expect, { env, projectFolder: folder }),
});
