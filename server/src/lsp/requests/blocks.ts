import { addBlockAsSample } from '../../calibration/index.ts';
import { approve, blockLogPath, canApprove, pauseEndText, readBlocks } from '../../hook/index.ts';
import { AGENT_LABELS } from '../../hosts/index.ts';
import { planExemption } from '../../install/index.ts';
import { isWithin, placeFinder, quote, realPlace, replaceFiles, UserError } from '../../system/index.ts';
import type { Job, Query } from './handler.ts';

const MOST_BLOCKS = 100;

/** The blocks of sessions that were started in one of the folders, or below it. */
export const listBlocks: Query<'truthgate/listBlocks'> = ({ folders }, { env }) => {
  const places = folders.flatMap((folder) => [folder, realPlace(folder)]);
  const labels = new Map<string | undefined, string>(Object.entries(AGENT_LABELS));
  // A damaged line of the log may have no project.
  const blocks = readBlocks(env).filter(({ project }) => project && places.some((place) => isWithin(place, project)));
  return {
    logPath: blockLogPath(env),
    blocks: blocks.slice(0, MOST_BLOCKS).map((block) => ({
      ...block,
      agentLabel: labels.get(block.agent),
      isApprovable: typeof block.approvalCode === 'string' && canApprove(env, block.approvalCode),
    })),
  };
};

export const previewAllow: Job<'truthgate/previewAllow'> = ({ block }, { env }) => {
  const { path, added, commands, isUsers, notes } = planExemption(block, env);
  return { path, added, commands, isUsers, notes };
};

export const allowBlock: Job<'truthgate/allowBlock'> = ({ block, shown }, { env }) => {
  const { path, added, after } = planExemption(block, env);
  if (path !== shown.path || added !== shown.added)
    throw new UserError('The hook or its packs have changed since the preview. Nothing was written; try again.');
  replaceFiles([{ path, text: after }]);
  return { path, line: placeFinder(after)(after.trimEnd().length).line };
};

export const approveBlock: Query<'truthgate/approveBlock'> = ({ code }, { env }) => {
  const { command, until } = approve(env, code);
  return {
    message: `Approved for one run, until ${pauseEndText(until)}: ${quote(command)}. Tell the agent to run it again.`,
  };
};

export const sampleBlock: Job<'truthgate/sampleBlock'> = async ({ path, block, expect }, { env }) => ({
  path,
  ...(await addBlockAsSample(path, block, expect, env)),
});
