import {
  bareJavaScript,
  type Command,
  type InlineCode,
  inlineCode,
  lists,
  queriesIn,
  readLeadingOptions,
  type Word,
  wordAfter,
} from '../shell/index.ts';
import { bareMySql, bareSql, builtStatements, withEffect, withoutSubqueries, withoutTemporaryTables } from './sql.ts';

/** Puts spaces in place of a script's comments and of what is inside its strings. */
export type Blanker = (script: string) => string;

const SQL_CLIENTS =
  'psql pgcli sqlite3 sqlite litecli duckdb usql sqlcmd invoke-sqlcmd sqlplus isql cqlsh cockroach trino presto ' +
  'snowsql snow vsql ysqlsh turso sqlite-utils influx';
const MYSQL_CLIENTS = 'mysql mariadb mycli mysqlsh clickhouse clickhouse-client bq spark-sql beeline';
/** Subcommands by which other tools become a client, as in `wrangler d1 execute`. */
const SQL_SUBCOMMAND = /^(d1 execute|db (execute|query|shell)|pg:psql|dbshell|dbconsole|(postgres|sql) connect)\b/;
const MONGO_CLIENTS = 'mongosh mongo';
const REDIS_CLIENTS = 'redis-cli valkey-cli keydb-cli';
const REDIS_OPTIONS = '-h -p -s -a -u -n -r -i -d -t --user --pass --cacert --cert --key --sni --pattern --eval';

/** How to blank the scripts of a database client. Undefined for any other command. */
export function blankerFor({ program, words }: Command): Blanker | undefined {
  if (lists(MYSQL_CLIENTS, program)) return bareMySql;
  if (lists(MONGO_CLIENTS, program)) return bareJavaScript;
  if (lists(SQL_CLIENTS, program.toLowerCase())) return bareSql;
  const follows = (index: number) => `${words[index]?.value ?? ''} ${words[index + 1]?.value ?? ''}`;
  const isHost = lists('wrangler prisma supabase heroku fly gcloud rails python python3 manage.py', program);
  return isHost && [1, 2].some((index) => SQL_SUBCOMMAND.test(follows(index))) ? bareSql : undefined;
}

/** The script in a client's argument, if it is one. No host, user or database name has a space or a bracket. */
export function scriptIn(word: Word): Word | undefined {
  if (!/[\s(]/.test(word.resolved.replace(/\$\([\w:*.-]*\)/g, ''))) return undefined;
  return wordAfter(word, /^(--[\w-]+=|-[a-zA-Z])?/.exec(word.value)?.[0].length ?? 0);
}

/** The statements that a database client or an interpreter is given, each on one line and with its strings empty. */
export function statementsOf(command: Command, { outputRuns }: { outputRuns: boolean }): string[] {
  const { program, words, input = '' } = command;
  if (lists(REDIS_CLIENTS, program)) {
    const given = readLeadingOptions(words.slice(1), REDIS_OPTIONS).operands.map(({ resolved }) => resolved);
    return tidy(given.length > 0 ? [given.join(' ')] : input.split('\n'));
  }
  const blanker = blankerFor(command);
  if (!blanker) return statementsOfCode(inlineCode(command));

  const scripts = [...words.slice(1).flatMap((word) => scriptIn(word)?.resolved ?? []), input];
  // A client's own commands, such as `\c shop`, `.mode csv` and `GO`, end with their line.
  const separator = blanker === bareJavaScript ? /;|\n(?![ \t]*[.)}])/ : /;|^[ \t]*(?:\\\w.*|\.[a-z].*|go[ \t\r]*)$/im;
  const bare = scripts.map(blanker);
  const statements = tidy(bare.flatMap((script) => script.split(separator)));
  if (blanker === bareJavaScript) return statements;
  const built = scripts.flatMap((script, at) => builtStatements(script, bare[at] ?? '', { outputRuns }));
  return withoutTemporaryTables(withEffect(statements)).map(withoutSubqueries).concat(tidy(built));
}

function statementsOfCode(code: InlineCode | undefined): string[] {
  if (!code) return [];
  // A database in memory holds nothing that was there before.
  const queries = code.text.includes(':memory:') ? [] : queriesIn(code);
  // A line of code is marked, so that `update = x` or `truncate f` in it is not taken for SQL.
  const lines = withoutOwnCleanUp(tidy(code.bare.split(/[;\n]/))).map((line) => `code: ${line}`);
  return [...lines, ...tidy(queries.flatMap((query) => bareSql(query).split(';')))];
}

/** Code that deletes a temporary folder that it created destroys nothing. */
function withoutOwnCleanUp(lines: readonly string[]): string[] {
  const made = new Set(lines.flatMap((line) => /^(?:\w+ )?(\w+) ?=.*\bmkdtemp/.exec(line)?.[1] ?? []));
  return lines.filter((line) => !made.has(/\b(?:rmtree|rmSync)\((\w+)[,)]/.exec(line)?.[1] ?? ''));
}

function tidy(statements: readonly string[]): string[] {
  const spaced = statements.map((statement) => statement.replace(/\s+/g, ' '));
  return spaced.map((statement) => statement.replace(/(['"]) \1/g, '$1$1').trim()).filter(Boolean);
}
