import { join } from 'node:path';
import type { Transcript } from '../../../hook/index.ts';
import { lazy } from '../../../system/index.ts';
import type { TranscriptFormat } from '../../transcripts/format.ts';
import { offsetOfLine } from '../../transcripts/line-offsets.ts';
import { codexHome } from '../home.ts';
import { readHeader, startsRollout } from './header.ts';
import { rolloutAt } from './open.ts';
import { pastRecordsIn } from './past-records.ts';
import { sessionsOf, subagentsOf } from './sessions.ts';

const EMPTY: Transcript = { ownEntries: () => [], subagent: () => undefined };

export const codexFormat: TranscriptFormat = {
  agent: 'codex',
  recognises: startsRollout,
  records: pastRecordsIn,
  transcriptAt(path, position) {
    // A replay asks for one at every call, and reads few of them.
    const rollout = lazy(() => rolloutAt(path, position) ?? EMPTY);
    return { ownEntries: () => rollout().ownEntries(), subagent: (id) => rollout().subagent(id) };
  },
  positionOfLine: offsetOfLine,
  startFolderOf: (path) => readHeader(path)?.cwd,
  sessionsFolder: (env) => join(codexHome(env), 'sessions'),
  sessionsOf,
  subagentsOf,
};
