import { type Command, findOption, lists, readArguments } from '../../../shell/index.ts';
import { statementsOf } from '../../statements.ts';
import type { Run } from '../session/run.ts';
import { machineOf, settingsIn } from '../site.ts';

/** A command to PostgreSQL or MySQL. */
export interface ServerCall {
  /** Tells one server from another. */
  readonly scope: string;
  /** What it does, in SQL also for `createdb` and its like. */
  readonly statements: readonly string[];
}

export const CREATE = /^create database ["`]?(?!if )([a-z_][\w-]*)["`]?(?: |$)/i;
export const DROP = /^drop database (?:if exists )?["`]?([a-z_][\w-]*)["`]?(?: (?:with )?\(force\))?$/i;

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
const CONNECTION = /:\/\/|(?<!--)\b(host|port|service)\w*=/;
const ADDRESS_VARIABLE = /PG(HOST|PORT|SERVICE)|MYSQL_(HOST|TCP|UNIX)/;

/** Undefined also where the line does not show all that it does. */
export function serverCallOf(command: Command, { line, start }: Pick<Run, 'line' | 'start'>): ServerCall | undefined {
  const { program, words, input = '' } = command;
  const server = SERVERS.find(({ programs }) => lists(programs, program));
  const machine = server && machineOf(command, start);
  if (!server || machine === undefined || !words.every(({ certain }) => certain)) return undefined;
  const texts = words.map(({ resolved }) => resolved);
  const read = readArguments(words.slice(1), `${server.address} ${server.others}`);
  // A script may connect to another server, and a variable in it is filled in only when it runs.
  if (/[\\$]/.test([input, ...texts].join()) || (program === 'psql' && findOption(read, '-f --file'))) return undefined;

  const address = read.options.flatMap(({ name, value }) =>
    lists(server.address, name) ? (value?.resolved ?? '') : [],
  );
  const connections = texts.filter((text) => CONNECTION.test(text));
  const scope = [machine, server.programs, ...address, ...connections, ...settingsIn(line, ADDRESS_VARIABLE)].join(' ');
  const operands = read.operands.map(({ resolved }) => resolved);
  const template = findOption(read, '-T --template') ? ' template' : '';
  if (lists('createdb dropdb', program))
    return { scope, statements: [`${program.slice(0, -2)} database ${operands[0] ?? ''}${template}`] };
  if (program.endsWith('admin')) return { scope, statements: [operands.join(' database ')] };
  return { scope, statements: statementsOf(command, { outputRuns: false }) };
}
