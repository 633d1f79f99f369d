import type { TranscriptFormat } from '../../transcripts/format.ts';
import { transcriptOfItems } from '../../transcripts/item-entries.ts';
import { positionOfItem, recordsOfItems } from '../../transcripts/item-records.ts';
import { asOneTurn } from '../../transcripts/items.ts';
import { splitPath } from '../../transcripts/stored-files.ts';
import { databaseOf } from './database.ts';
import { familyAt, isInDatabase, sessionsOf } from './sessions.ts';

const EXPORT = /^\s*\{\s*"(?:info":\s*\{|messages":\s*\[)[^]*?"(?:id|sessionID)":\s*"ses_/;

/** A session is a file that `opencode export` wrote, or has the path `database#session id`. */
export const opencodeFormat: TranscriptFormat = {
  agent: 'opencode',
  recognises: (head, path) => (head === '' ? isInDatabase(path) : EXPORT.test(head)),
  records(path) {
    const [{ id, isOfSubagent, items }] = familyAt(path);
    return recordsOfItems(items(), isOfSubagent ? id : undefined);
  },
  transcriptAt: (path, position) =>
    transcriptOfItems(
      () => {
        const [{ isOfSubagent, items }] = familyAt(path);
        const lastFirst = items().slice(0, position).reverse();
        return isOfSubagent ? asOneTurn(lastFirst) : lastFirst;
      },
      (id) => {
        const subagent = familyAt(path).find((session) => session.id === id);
        return subagent && (() => subagent.items().toReversed());
      },
    ),
  positionOfLine: (path, line) => positionOfItem(familyAt(path)[0].items(), line),
  startFolderOf(path) {
    const [{ folder, items }] = familyAt(path);
    return items().length > 0 ? folder : undefined;
  },
  sessionsFolder: databaseOf,
  sessionsOf,
  subagentsOf(path) {
    const subagents = isInDatabase(path) ? familyAt(path).slice(1) : [];
    return subagents.map(({ id }) => `${splitPath(path).file}#${id}`);
  },
};
