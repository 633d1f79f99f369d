// Databases of PostgreSQL and MySQL: which of them a command made, and the look at one that drops them.
import { type Command, findOption, lists, readArguments } from '../../shell/index.ts';
import { listOf, quote } from '../../system/index.ts';
import { scriptIn, statementsOf } from '../statements.ts';
import { Doubt, type Finding, harmless } from './finding.ts';
import type { Scene } from './scene.ts';
import { ANY, type Fact } from './session/fact.ts';
import type { Run } from './session/run.ts';
import { machineOf, settingsIn } from './site.ts';

interface ServerCall {
  /** Tells one server from another. */
  readonly scope: string;
  /** What it does, in SQL also for `createdb` and its like. */
  readonly statements: readonly string[];
}

const SERVERS = [
  {
    programs: 'psql createdb dropdb',
    address: '-h --host -p --port',
    others:
      '-U --username -d --dbname -c --command -f --file -O --owner -T --template -E --encoding -v --maintenance-db',
  },
  {
    programs: 'mysql mariadb mysqladmin mariadb-admin',
    address: '-h --host -P --port -S --socket --defaults-file --defaults-extra-file --login-path',
    others: '-u --user -e --execute -D --database',
  },
];

const CREATE = /^create database ["`]?(?!if )([a-z_][\w-]*)["`]?(?: |$)/i;
const DROP = /^drop database (?:if exists )?["`]?([a-z_][\w-]*)["`]?(?: (?:with )?\(force\))?$/i;

export function databaseFactsOf(command: Command, run: Run): Fact[] {
  const call = serverCallOf(command, run.line.source);
  if (!call) return [];
  const { scope, statements } = call;
  // A client that is given several statements may go on after one has failed, and exit 0.
  const isDone = statements.length === 1 && command.input === undefined;
  const succeeded = () =>
    !/\bERROR\b/.test(run.output) &&
    (isDone || /^CREATE DATABASE$/m.test(run.output)) &&
    run.succeeded(command, /^CREATE DATABASE$/m);
  return statements.flatMap((statement): Fact | [] => {
    const [created, dropped] = [CREATE.exec(statement)?.[1], DROP.exec(statement)?.[1]];
    if (created !== undefined) return succeeded() ? { kind: 'database', scope, name: created, what: 'made' } : [];
    if (dropped !== undefined) return { kind: 'database', scope, name: dropped, what: 'ended' };
    return /\b(rename|drop database)\b/i.test(statement) ? { kind: 'database', scope, name: ANY, what: 'foreign' } : [];
  });
}

export function lookAtDatabase(command: Command, scene: Scene): Finding {
  scene.settle(command);
  const call = serverCallOf(command, scene.line.source);
  const dropping = call?.statements.filter((statement) => !CREATE.test(statement)) ?? [];
  const names = dropping.flatMap((statement) => DROP.exec(statement)?.[1] ?? []);
  if (!call || names.length === 0 || names.length < dropping.length)
    throw new Doubt('it does more than drop a database');
  scene.requireQuiet(command, () => true);
  const other = names.find(
    (name) => scene.originsOf({ kind: 'database', scope: call.scope, name }, command).length === 0,
  );
  if (other !== undefined) throw new Doubt(`the database ${quote(other)} was not made in this session on that server`);
  return harmless(`Made in this session: the database ${listOf(names.map((name) => quote(name)))}.`);
}

function serverCallOf(command: Command, source: string): ServerCall | undefined {
  const { program, words, input = '' } = command;
  const server = SERVERS.find(({ programs }) => lists(programs, program));
  const machine = server && machineOf(command);
  if (!server || machine === undefined || !words.every(({ certain }) => certain)) return undefined;
  // A script may connect to another server, and a variable in it is filled in only when it runs.
  if ([input, ...words.map(({ resolved }) => resolved)].some((text) => /[\\$]/.test(text))) return undefined;
  const read = readArguments(words.slice(1), `${server.address} ${server.others}`);
  if (program === 'psql' && findOption(read, '-f --file')) return undefined;

  const address = read.options.flatMap(({ name, value }) =>
    lists(server.address, name) ? (value?.resolved ?? '') : [],
  );
  const connections = words.flatMap((word) =>
    (!scriptIn(word) || /\b(host|service)\w*=/.test(word.resolved)) &&
    /:\/\/|\b(host|service)\w*=/.test(word.resolved) &&
    !word.resolved.startsWith('--host')
      ? word.resolved
      : [],
  );
  const scope = [
    machine,
    server.programs,
    ...address,
    ...connections,
    ...settingsIn(source, /PG(HOST|PORT|SERVICE)|MYSQL_(HOST|TCP|UNIX)/),
  ].join(' ');
  const [first = '', second = ''] = read.operands.map(({ resolved }) => resolved);
  if (lists('createdb dropdb', program)) return { scope, statements: [`${program.slice(0, -2)} database ${first}`] };
  if (program.endsWith('admin'))
    return { scope, statements: read.operands.length === 2 ? [`${first} database ${second}`] : [] };
  return { scope, statements: statementsOf(command, { outputRuns: false }) };
}
