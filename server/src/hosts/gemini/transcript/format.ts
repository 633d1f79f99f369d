import { basename, join } from 'node:path';
import { type Environment, isWithin, listFolder, uniqueBy } from '../../../system/index.ts';
import type { StoredSession, TranscriptFormat } from '../../transcripts/format.ts';
import { type ItemSource, transcriptOfItems } from '../../transcripts/item-entries.ts';
import { positionOfItem, recordsOfItems } from '../../transcripts/item-records.ts';
import { offsetOfLine } from '../../transcripts/line-offsets.ts';
import { changeTimeOf, untilChanged } from '../../transcripts/stored-files.ts';
import { geminiHome } from '../home.ts';
import { agentIdOf, itemsOfDocument, sourceOf, subagentSourceOf } from './conversation.ts';
import { pastRecordsIn, reportOr } from './past-records.ts';
import { hashOf, projectFolderOf, projectNamedIn } from './project-folder.ts';
import { headerOf, sessionFilesIn, subagentsOf } from './session-file.ts';

const knownHeaderOf = untilChanged(10_000, headerOf);
const documentAt = untilChanged(1, (path) => itemsOfDocument(path, projectFolderOf(path)));

export const geminiFormat: TranscriptFormat = {
  agent: 'gemini',
  recognises: (_, path) => headerOf(path) !== undefined,
  records(path) {
    const subagentId = knownHeaderOf(path)?.isOfSubagent ? agentIdOf(path) : undefined;
    return isDocument(path)
      ? recordsOfItems(documentAt(path).map(reportOr), subagentId)
      : pastRecordsIn(path, projectFolderOf(path), subagentId);
  },
  transcriptAt(path, position) {
    const items: ItemSource = () =>
      isDocument(path)
        ? documentAt(path).slice(0, position).reverse()
        : sourceOf(path, projectFolderOf(path), position)();
    return transcriptOfItems(items, (id) => subagentSourceOf(path, id, projectFolderOf(path)));
  },
  positionOfLine: (path, line) =>
    isDocument(path) ? positionOfItem(documentAt(path), line) : offsetOfLine(path, line),
  startFolderOf(path) {
    const [newest] = isDocument(path) ? documentAt(path) : sourceOf(path, '')();
    return newest && projectFolderOf(path);
  },
  sessionsFolder,
  sessionsOf,
  subagentsOf,
};

function isDocument(path: string): boolean {
  return knownHeaderOf(path)?.isDocument === true;
}

function sessionsFolder(env: Environment): string {
  return join(geminiHome(env), 'tmp');
}

function sessionsOf(project: string, env: Environment): StoredSession[] {
  const [root, hash] = [sessionsFolder(env), hashOf(project)];
  const sessions = listFolder(root).flatMap(({ name }) => {
    const start = name === hash ? project : projectNamedIn(join(root, name));
    const paths = start && isWithin(project, start) ? sessionFilesIn(join(root, name, 'chats')) : [];
    return paths.flatMap((path) => {
      const header = knownHeaderOf(path);
      return header ? { path, changedMs: changeTimeOf(path), isOfSubagent: header.isOfSubagent } : [];
    });
  });
  // The client copied the folders that were named by a hash to their present names.
  sessions.sort((a, b) => a.changedMs - b.changedMs);
  return uniqueBy(sessions, ({ path }) => basename(path).replace(/l$/, ''));
}
