// OpenCode keeps its sessions in SQLite, which is read by asking the user's own `opencode` program.
import { delimiter, dirname, join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import {
  asObject,
  type Environment,
  errorCode,
  type JsonObject,
  LIMITS,
  MEGABYTE,
  messageOf,
  orUndefined,
  profileFolder,
  shorten,
  UserError,
} from '../../../system/index.ts';
import { versionOf } from '../../transcripts/stored-files.ts';

interface Reading<Value> {
  readonly key: string;
  readonly version: string;
  readonly freshUntilMs: number;
  readonly outcome: Value | UserError;
}

const TIMEOUT_MS = 60_000;
/** The program takes about a second to start, and a running session changes the database all the time. */
const PAUSE_PER_QUERY = 10;
const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'it is not on PATH',
  EACCES: 'it is not executable',
  ETIMEDOUT: `it gave no answer in ${TIMEOUT_MS / 1000} seconds`,
  ENOBUFS: `its answer is larger than the limit of ${LIMITS.transcriptDocumentBytes / MEGABYTE} MB`,
};

export function databaseOf(env: Environment): string {
  const folder = join(env.XDG_DATA_HOME || join(profileFolder(env), '.local', 'share'), 'opencode');
  return resolve(folder, env.OPENCODE_DB || 'opencode.db');
}

/** A query that keeps its last answer until the database changes. A failure is a UserError, and is tried again later. */
export function rememberedQuery<Value>(read: (rows: JsonObject[]) => Value): (sql: string, env: Environment) => Value {
  let last: Reading<Value> | undefined;
  return (sql, env) => {
    const database = databaseOf(env);
    const [key, version] = [`${database} ${sql}`, `${versionOf(database)} ${versionOf(`${database}-wal`)}`];
    const startMs = performance.now();
    const isCurrent = last?.version === version && !(last.outcome instanceof UserError);
    if (last?.key !== key || !(isCurrent || startMs < last.freshUntilMs)) {
      const rows = ask(sql, env);
      const freshUntilMs = performance.now() + PAUSE_PER_QUERY * (performance.now() - startMs);
      last = { key, version, freshUntilMs, outcome: rows instanceof UserError ? rows : read(rows) };
    }
    if (last.outcome instanceof UserError) throw last.outcome;
    return last.outcome;
  };
}

/** `opencode db` opens no project, and runs in the database's folder so that it finds none. */
function ask(sql: string, env: Environment): JsonObject[] | UserError {
  const database = databaseOf(env);
  // An editor's PATH often lacks the folder that OpenCode's installer adds to the shell's.
  const PATH = [env.PATH ?? env.Path ?? [], join(profileFolder(env), '.opencode', 'bin')].flat().join(delimiter);
  const { error, status, stdout, stderr } = spawn.sync('opencode', ['db', '--format', 'json', sql], {
    cwd: dirname(database),
    env: { ...env, PATH, OPENCODE_PURE: '1', OPENCODE_DISABLE_PROJECT_CONFIG: '1', OPENCODE_DISABLE_MODELS_FETCH: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    maxBuffer: LIMITS.transcriptDocumentBytes,
    windowsHide: true,
  });
  const rows = status === 0 ? orUndefined((): unknown => JSON.parse(stdout)) : undefined;
  if (Array.isArray(rows)) return rows.map(asObject);
  const cause = error
    ? (CAUSES[errorCode(error) ?? ''] ?? messageOf(error))
    : `\`opencode db\` gave no rows (${shorten(stripVTControlCharacters(stderr).replace(/\s+/g, ' ').trim() || `exit ${String(status)}`, 200)})`;
  return new UserError(
    `OpenCode's sessions in ${database} were not read. That takes the \`opencode\` program, and ${cause}. You can also name a file that \`opencode export\` wrote.`,
  );
}
