import {
  asArray,
  asObject,
  asString,
  type Environment,
  hasContent,
  isSamePath,
  isWithin,
  type JsonObject,
  lazy,
  orUndefined,
  parseJsonObject,
  UserError,
} from '../../../system/index.ts';
import type { StoredSession } from '../../transcripts/format.ts';
import type { Item } from '../../transcripts/items.ts';
import { readDocument } from '../../transcripts/json-document.ts';
import { splitPath, untilChanged } from '../../transcripts/stored-files.ts';
import { databaseOf, rememberedQuery } from './database.ts';
import { itemsOfMessages } from './messages.ts';

export interface Session {
  readonly id: string;
  readonly folder: string;
  readonly isOfSubagent: boolean;
  /** Oldest first. */
  readonly items: () => Item[];
}

/** An id goes into a query only in this form. */
const SESSION_ID = /^ses_[A-Za-z0-9]+$/;

const LIST_QUERY = [
  'select s.id, s.directory, s.time_updated,',
  "(select substr(json_extract(p.data, '$.text'), 1, 4000) from part p where p.message_id =",
  '(select m.id from message m where m.session_id = s.id order by m.time_created, m.id limit 1)',
  "and json_extract(p.data, '$.type') = 'text' and json_extract(p.data, '$.synthetic') is not 1 order by p.id limit 1) as prompt",
  'from session s where s.parent_id is null and exists (select 1 from message m where m.session_id = s.id)',
].join(' ');

/** The messages of a session and of all its subagents, without their largest fields, which are not read. */
const messagesQuery = (id: string) =>
  [
    `with recursive family(id) as (select '${id}' union select s.id from session s join family f on s.parent_id = f.id)`,
    "select s.id, s.parent_id, s.directory, json_remove(m.data, '$.summary.diffs') as info,",
    "(select json_group_array(json_remove(data, '$.metadata', '$.state.attachments', '$.url')) from",
    "(select p.data from part p where p.message_id = m.id and json_extract(p.data, '$.type') != 'reasoning' order by p.id)) as parts",
    'from family f join session s on s.id = f.id join message m on m.session_id = s.id order by m.time_created, m.id',
  ].join(' ');

const queryList = rememberedQuery((rows) => rows);
const queryFamily = rememberedQuery(familyOf);
/** The environment in which each database was found, since a path alone does not say how to run the program. */
const environments = new Map<string, Environment>();

const exportAt = untilChanged(1, (path): Session => {
  const { info, messages } = readDocument(path);
  const { id, directory, parentID } = asObject(info);
  return sessionOf({ id, directory, parent_id: parentID }, asArray(messages));
});

export function sessionsOf(project: string, env: Environment): StoredSession[] {
  const database = databaseOf(env);
  if (!hasContent(database)) return [];
  environments.set(database, env);
  return queryList(LIST_QUERY, env).flatMap(({ id, directory, time_updated: changed, prompt }) => {
    if (typeof id !== 'string' || !SESSION_ID.test(id) || typeof directory !== 'string') return [];
    const session = { path: `${database}#${id}`, changedMs: Number(changed), isOfSubagent: false };
    return isWithin(project, directory) ? { ...session, firstPrompt: asString(prompt) ?? '' } : [];
  });
}

export function isInDatabase(path: string): boolean {
  const { file, id = '' } = splitPath(path);
  return SESSION_ID.test(id) && hasContent(file);
}

/** The session at a path, and then those of its subagents, which an export does not hold. */
export function familyAt(path: string): [Session, ...Session[]] {
  const { file, id } = splitPath(path);
  if (id === undefined) return [exportAt(path)];
  const env = environments.get(file) ?? process.env;
  // The program would bring any other database up to its own version, which writes to it.
  if (!isSamePath(file, databaseOf(env))) {
    throw new UserError(`${path}: only OpenCode's own database is read, which is ${databaseOf(env)}.`);
  }
  const family = SESSION_ID.test(id) ? queryFamily(messagesQuery(id), env) : [];
  const own = family.find((session) => session.id === id);
  if (!own) throw new UserError(`${path}: OpenCode has no such session.`);
  return [own, ...family.filter((session) => session !== own)];
}

function familyOf(rows: readonly JsonObject[]): Session[] {
  const ids = new Set(rows.map(({ id }) => id));
  return [...ids].map((id) => {
    const own = rows.filter((row) => row.id === id);
    const messages = own.map(({ info, parts }) => ({
      info: parseJsonObject(String(info)),
      parts: orUndefined((): unknown => JSON.parse(String(parts))),
    }));
    return sessionOf(asObject(own[0]), messages);
  });
}

function sessionOf({ id, directory, parent_id: parent }: JsonObject, messages: readonly unknown[]): Session {
  const folder = asString(directory) ?? '';
  const items = lazy(() => itemsOfMessages(messages, folder));
  return { id: asString(id) ?? '', folder, isOfSubagent: typeof parent === 'string', items };
}
