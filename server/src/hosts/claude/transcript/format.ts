import { statSync } from 'node:fs';
import type { JsonObject } from '../../../system/index.ts';
import type { TranscriptFormat } from '../../transcripts/format.ts';
import { offsetOfLine } from '../../transcripts/line-offsets.ts';
import { firstFolder, startFolderOf } from './folders.ts';
import { sessionsFolder, transcriptAt, transcriptOf } from './open.ts';
import { pastRecordsIn } from './past-records.ts';
import { isOfSubagent, sessionsOf, subagentsOf } from './sessions.ts';

export const claudeFormat: TranscriptFormat = {
  agent: 'claude',
  recognises: () => false,
  records: pastRecordsIn,
  transcriptAt,
  positionOfLine: offsetOfLine,
  startFolderOf,
  folderAt: (path, position) => firstFolder(transcriptAt(path, position).lines()),
  sessionsFolder,
  sessionsOf: (project, env) =>
    sessionsOf(project, env).map((path) => ({
      path,
      changedMs: statSync(path).mtimeMs,
      isOfSubagent: isOfSubagent(path),
    })),
  subagentsOf,
};

/** The records that a sample holds in place of a path. */
export function pastRecordsAsTranscript(records: readonly JsonObject[]) {
  const transcript = transcriptOf(records);
  const lines = [...transcript.lines()];
  return { transcript, projectFolder: firstFolder(lines.toReversed()), cwd: firstFolder(lines) };
}
