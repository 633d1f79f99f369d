// What a command did to containers, volumes and compose projects.
import { type Command, findOption, LAUNCHERS, lists, readArguments, readLeadingOptions } from '../../../shell/index.ts';
import { type EngineCall, engineCallOf } from '../services/engine-call.ts';
import { ANY, type Fact, type Thing, type What } from './fact.ts';
import type { Run } from './run.ts';

const CONTAINER_ID = /^[0-9a-f]{64}$/gm;
// `up` also succeeds on a project that was running already.
const NEW_PROJECT = /Network \S+_default +Created|Creating network "\S+_default"/;

export function containerFactsOf(command: Command, run: Run): Fact[] {
  const call = [...command.wrappers, command].map((one) => engineCallOf(one, run)).find(Boolean);
  if (!call) return [];
  const { operands } = readArguments(call.args, '-t --time -s --signal -d --driver -o --opt --label');
  const names = operands.map(({ certain, resolved }) => (certain ? resolved : ANY));
  switch (call.action) {
    case 'run':
    case 'create':
      return started(call, command, run);
    case 'rm':
      return facts(call, 'container', 'ended', names);
    case 'volume create':
      return names.flatMap((name) =>
        name === ANY ? [] : facts(call, 'volume', run.succeeded(command, name) ? 'ensured' : 'named', [name]),
      );
    case 'volume rm':
      return facts(call, 'volume', 'ended', names);
    case 'compose up': {
      const isNew = NEW_PROJECT.test(run.output) && !/Recreate|Running\s*$/m.test(run.output);
      return facts(call, 'compose project', 'made', isNew && call.folder !== undefined ? [call.folder] : []);
    }
    case 'compose down':
      return facts(call, 'compose project', 'ended', [call.folder ?? ANY]);
    case 'rename':
    case 'context use':
      return (['container', 'volume', 'compose project'] as const).flatMap((kind) =>
        facts(call, kind, 'foreign', [ANY]),
      );
    default:
      return [];
  }
}

function started(call: EngineCall, command: Command, run: Run): Fact[] {
  const read = readLeadingOptions(call.args, LAUNCHERS['docker run']?.valued);
  const given = (options: string) =>
    read.options.flatMap(({ name, value }) => (lists(options, name) && value?.certain ? value.resolved : []));
  const ids = run.output.match(CONTAINER_ID) ?? [];
  // An id stands for this container only if each one that the line starts has printed its own.
  const hasId = ids.length >= (run.line.source.match(/\s(run|create)\s+-/g)?.length ?? 1);
  const isGone = findOption(read, '--rm') && !findOption(read, '-d --detach');
  const isMade = !isGone && run.succeeded(command, hasId ? ids[0] : undefined);
  const byId = run.line.commands.length === 1 ? ids.flatMap((id) => [id, id.slice(0, 12)]) : [];
  const volumes = given('-v --volume').flatMap((mount) => /^(\w[\w.-]+):/.exec(mount)?.[1] ?? []);
  return [
    ...facts(call, 'volume', 'named', volumes),
    ...facts(call, 'container', 'made', isMade ? [...given('--name'), ...byId] : []),
  ];
}

function facts({ scope }: EngineCall, kind: Thing['kind'], what: What, names: readonly string[]): Fact[] {
  return names.map((name) => ({ kind, scope, name, what }));
}
