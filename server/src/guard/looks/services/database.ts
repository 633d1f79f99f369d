import type { Command } from '../../../shell/index.ts';
import { listOf, quote } from '../../../system/index.ts';
import { Doubt, type Finding, harmless } from '../finding.ts';
import type { Scene } from '../scene.ts';
import { CREATE, DROP, serverCallOf } from './server-call.ts';

/** The look at a command that drops databases. */
export function lookAtDatabase(command: Command, scene: Scene): Finding {
  scene.settle(command);
  const call = serverCallOf(command, scene);
  const dropping = call?.statements.filter((statement) => !CREATE.test(statement)) ?? [];
  const names = dropping.flatMap((statement) => DROP.exec(statement)?.[1] ?? []);
  if (!call || names.length === 0 || names.length < dropping.length)
    throw new Doubt('it does more than drop a database');
  scene.requireQuiet(command, () => true);
  const other = names.find(
    (name) => scene.originsOf({ kind: 'database', scope: call.scope, name }, command).length === 0,
  );
  if (other !== undefined) throw new Doubt(`the database ${quote(other)} was not made in this session on that server`);
  if (scene.session().facts.some(({ kind, what }) => kind === 'database' && what === 'foreign'))
    throw new Doubt('the session has dumped or restored a database, whose data it may hold');
  return harmless(`Made in this session: the database ${listOf(names.map((name) => quote(name)))}.`);
}
