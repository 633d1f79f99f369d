import { type Environment, hasContent, isWithin, listFolder } from '../../../system/index.ts';
import type { StoredSession, TranscriptFormat } from '../../transcripts/format.ts';
import { offsetOfLine } from '../../transcripts/line-offsets.ts';
import { changeTimeOf, splitPath, untilChanged } from '../../transcripts/stored-files.ts';
import { transcriptAt } from './conversation.ts';
import { folderOf, speechOf } from './events.ts';
import { fileOf, holdsEvents, sessionsFolder } from './open.ts';
import { eventsIn, pastRecordsIn } from './past-records.ts';

const startFolderOf = untilChanged(10_000, (file): string | undefined => {
  let folder = '';
  for (const { event } of eventsIn(file)) {
    folder ||= folderOf(event) ?? '';
    if (speechOf(event, folder)) return folder;
  }
  return undefined;
});

/** A subagent's events are in its session's file, and have the path `file#agent id`. */
export const copilotFormat: TranscriptFormat = {
  agent: 'copilot',
  recognises(head, path) {
    if (head !== '') return head.includes('"data"') && holdsEvents(path);
    const { file, id } = splitPath(path);
    return id !== undefined && holdsEvents(file);
  },
  records(path) {
    const { file, id } = splitPath(path);
    return pastRecordsIn(file, id);
  },
  transcriptAt(path, position) {
    const { file, id } = splitPath(path);
    return transcriptAt(file, id, position);
  },
  positionOfLine: (path, line) => offsetOfLine(splitPath(path).file, line),
  startFolderOf: (path) => startFolderOf(splitPath(path).file),
  folderAt(path, position = Infinity) {
    let folder = '';
    for (const { event, start } of eventsIn(splitPath(path).file, '"session.')) {
      if (start >= position) break;
      folder = folderOf(event) ?? folder;
    }
    return folder;
  },
  sessionsFolder,
  sessionsOf,
  subagentsOf,
};

function sessionsOf(project: string, env: Environment): StoredSession[] {
  return listFolder(sessionsFolder(env)).flatMap(({ name }) => {
    const path = fileOf(name, env);
    const start = hasContent(path) && startFolderOf(path);
    return start && isWithin(project, start) ? { path, changedMs: changeTimeOf(path), isOfSubagent: false } : [];
  });
}

function subagentsOf(path: string): string[] {
  if (!hasContent(path)) return [];
  const starts = [...eventsIn(path, '"subagent.started"')].filter(({ event }) => event.type === 'subagent.started');
  return starts.map(({ event }) => `${path}#${event.agentId ?? ''}`).filter((each) => splitPath(each).id !== undefined);
}
