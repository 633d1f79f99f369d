import type { Command } from '../../../shell/index.ts';
import { CREATE, DROP, serverCallOf } from '../services/server-call.ts';
import { isDump } from './copy-facts.ts';
import { ANY, type Fact } from './fact.ts';
import type { Run } from './run.ts';

const CREATED = /^CREATE DATABASE$/m;
const MAY_HOLD_THEIRS: Fact = { kind: 'database', scope: '', name: ANY, what: 'foreign' };

export function databaseFactsOf(command: Command, run: Run): Fact[] {
  if (isDump(command) || command.program === 'pg_restore') return [MAY_HOLD_THEIRS];
  const call = serverCallOf(command, run);
  if (!call) return [];
  const { scope, statements } = call;
  // A client that reads a script may go on after a statement has failed, and exit 0.
  const succeeded = () =>
    !/\bERROR\b/.test(run.output) &&
    (run.succeeded(command, CREATED) || run.succeeded(command)) &&
    (command.input === undefined || CREATED.test(run.output));
  return statements.flatMap((statement): Fact | [] => {
    const [created, dropped] = [CREATE.exec(statement)?.[1], DROP.exec(statement)?.[1]];
    // One that is made from a template may be a backup of it.
    if (created !== undefined && / template\b/i.test(statement)) return [];
    if (created !== undefined) return succeeded() ? { kind: 'database', scope, name: created, what: 'made' } : [];
    if (dropped !== undefined) return { kind: 'database', scope, name: dropped, what: 'ended' };
    return /^(alter|drop) database\b/i.test(statement) ? MAY_HOLD_THEIRS : [];
  });
}
