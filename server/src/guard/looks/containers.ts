// Containers, volumes and compose projects: which of them a command made, and the look at one that stops or deletes them.
import {
  type Command,
  findOption,
  LAUNCHERS,
  lists,
  readArguments,
  readGlobalOptions,
  readLeadingOptions,
  type Word,
} from '../../shell/index.ts';
import { listOf, quote } from '../../system/index.ts';
import { ask, NotInstalled } from './ask.ts';
import { Doubt, type Finding, harmless, readKnown } from './finding.ts';
import type { Scene } from './scene.ts';
import { ANY, type Fact, type Thing } from './session/fact.ts';
import type { Origin } from './session/origin.ts';
import type { Run } from './session/run.ts';
import { covers } from './session/session.ts';
import { folderOf, type LineStart, machineOf, settingsIn } from './site.ts';

interface EngineCall {
  /** Such as `run`, `volume rm` or `compose down`. */
  readonly action: string;
  readonly args: readonly Word[];
  /** Tells one engine from another. */
  readonly scope: string;
  /** Tells one compose project from another. */
  readonly project: string;
}

const ENGINES = 'docker podman nerdctl docker-compose podman-compose';
const CONTAINER_ID = /^[0-9a-f]{64}$/gm;
// `up` also succeeds on a project that was running already.
const NEW_PROJECT = /Network \S+ +Created|Creating network /;

export function containerFactsOf(command: Command, run: Run): Fact[] {
  const own = [...command.wrappers, command].find(({ program }) => lists(ENGINES, program));
  const call = own && engineCallOf(own, run.line.source, run.start);
  const isUnknown = own && !call && own.words.some(({ value }) => value === 'rename');
  if (isUnknown || call?.action === 'context use' || call?.action === 'rename')
    return (['container', 'volume', 'compose project'] as const).map((kind) => ({
      kind,
      scope: '',
      name: ANY,
      what: 'foreign',
    }));
  if (!call) return [];
  const { action, args, scope, project } = call;
  const facts = (kind: Thing['kind'], what: Fact['what'], names: readonly string[]) =>
    names.map((name) => ({ kind, scope, name, what }));
  const operands = readArguments(args, '-t --time -s --signal -d --driver -o --opt --label').operands;
  const names = operands.map(({ certain, resolved }) => (certain ? resolved : ANY));

  if (lists('run create', action)) {
    const read = readLeadingOptions(args, LAUNCHERS['docker run']?.valued);
    const given = (options: string) =>
      read.options.flatMap(({ name, value }) => (lists(options, name) && value?.certain ? value.resolved : []));
    const ids = run.output.match(CONTAINER_ID) ?? [];
    // An id stands for this container only if each one that the line starts has printed its own.
    const starts = run.line.source.match(/\s(run|create)\s+-/g)?.length ?? 1;
    const isMade = run.succeeded(command, ids.length >= starts ? /^[0-9a-f]{64}$/m : /^(?!)/);
    const byId = run.line.commands.length === 1 ? ids.flatMap((id) => [id, id.slice(0, 12)]) : [];
    const volumes = given('-v --volume').flatMap((mount) => /^(\w[\w.-]+):/.exec(mount)?.[1] ?? []);
    return [
      ...facts('volume', 'named', volumes),
      ...facts('container', 'made', isMade ? [...given('--name'), ...byId] : []),
    ];
  }
  if (action === 'volume create' && !names.includes(ANY))
    return facts('volume', run.succeeded(command, names[0] ?? '\0') ? 'ensured' : 'named', names);
  if (action === 'volume rm') return facts('volume', 'ended', names);
  if (action === 'rm') return facts('container', 'ended', names);
  if (
    action === 'compose up' &&
    project !== ANY &&
    NEW_PROJECT.test(run.output) &&
    !/Recreate|Running\s*$/m.test(run.output)
  )
    return facts('compose project', 'made', [project]);
  return action === 'compose down' ? facts('compose project', 'ended', [project]) : [];
}

export function lookAtContainers(command: Command, scene: Scene): Finding {
  const machine = scene.settle(command);
  const call = lists(ENGINES, command.program) ? engineCallOf(command, scene.line.source, scene.start) : undefined;
  const [, group, verb] = /^(?:(volume|compose) )?(stop|kill|rm|down)$/.exec(call?.action ?? '') ?? [];
  if (!call || !verb) throw new Doubt('there is no look for this command');
  scene.requireQuiet(command, () => true);
  const read = readKnown(call.args, `-f --force ${group ? '' : '-v --volumes'}`, '-t --time --timeout -s --signal');
  const kind = group === 'compose' ? 'compose project' : group ? 'volume' : 'container';
  if (group === 'compose') scene.folderOf(command);
  const names = group === 'compose' ? [call.project] : read.operands.map(({ resolved }) => resolved);
  if (names.length === 0 || findOption(read, '-a')) throw new Doubt(`it names no ${kind}`);

  for (const name of names) {
    const origins = scene.originsOf({ kind, scope: call.scope, name }, command);
    const isOwn =
      kind === 'volume' ? isNewVolume(name, origins, command, machine, scene) : origins.some(({ isShown }) => isShown);
    if (!isOwn)
      throw new Doubt(`the ${kind} ${group === 'compose' ? '' : `${quote(name)} `}was not made in this session`);
  }
  const which = group === 'compose' ? '' : ` ${listOf(names.map((name) => quote(name)))}`;
  return harmless(`Made in this session: the ${kind}${which}.`);
}

/** `volume create` also succeeds on a volume that exists, so its engine is asked for the date. */
function isNewVolume(
  name: string,
  origins: readonly Origin[],
  command: Command,
  machine: string,
  scene: Scene,
): boolean {
  const first = origins.at(-1)?.fact;
  if (!first) return false;
  if (scene.surroundings.readsDisk) {
    const isLocal = machine === '' && first.scope.trim() === command.program;
    try {
      const date = isLocal
        ? ask(command.program, ['volume', 'inspect', '--format', '{{json .CreatedAt}}', '--', name], scene)
        : '';
      const made = Date.parse(date?.trim().replaceAll('"', '') ?? '');
      return origins.some(({ fact }) => covers(fact.period(), made));
    } catch (error) {
      if (!(error instanceof NotInstalled)) throw error;
    }
  }
  return first.what === 'ensured' && scene.session().firstMentionOf(name)?.includes('volume create') === true;
}

function engineCallOf(command: Command, source: string, start: LineStart): EngineCall | undefined {
  const machine = machineOf(command);
  const [engine = '', compose] = command.program.split('-');
  const { options = [], operands = [] } = readGlobalOptions(command.program, command.words.slice(1)) ?? {};
  if (machine === undefined || options.some(({ value }) => value && !value.certain)) return undefined;
  const words = operands.slice(operands[0]?.value === 'container' ? 1 : 0);
  const length = !compose && lists('volume compose context', words[0]?.value ?? '') ? 2 : 1;
  const action = [compose ?? [], words.slice(0, length).map(({ value }) => (value === 'remove' ? 'rm' : value))]
    .flat()
    .join(' ');
  const given = options.map(({ name, value }) => `${name} ${value?.resolved ?? ''}`);
  const scope = [machine, engine, ...given, ...settingsIn(source, /DOCKER_|CONTAINER_|COMPOSE_/)].join(' ');
  return { action, args: words.slice(length), scope, project: folderOf(command, start) ?? ANY };
}
