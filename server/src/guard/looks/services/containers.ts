// The look at a command that stops or deletes containers, volumes or a compose project.
import type { Command } from '../../../shell/index.ts';
import { listOf, quote } from '../../../system/index.ts';
import { ask, NotInstalled } from '../ask.ts';
import { Doubt, type Finding, harmless, readKnown } from '../finding.ts';
import type { Scene } from '../scene.ts';
import type { Thing } from '../session/fact.ts';
import { covers } from '../session/timeline.ts';
import { engineCallOf } from './engine-call.ts';

export function lookAtContainers(command: Command, scene: Scene): Finding {
  scene.settle(command);
  const call = engineCallOf(command, scene);
  const [, group, verb] = /^(?:(volume|compose) )?(stop|kill|rm|down)$/.exec(call?.action ?? '') ?? [];
  if (!call || !verb) throw new Doubt('there is no look for this command');
  scene.requireQuiet(command, () => true);
  const { operands } = readKnown(
    call.args,
    `-f --force ${group ? '' : '-v --volumes'}`,
    '-t --time --timeout -s --signal',
  );
  const { scope } = call;
  const isMade = (thing: Thing) => scene.originsOf(thing, command).some(({ isShown }) => isShown);
  if (group === 'compose') {
    if (isMade({ kind: 'compose project', scope, name: scene.folderOf(command) }))
      return harmless('The compose project was brought up in this session.');
    throw new Doubt('the compose project was not made in this session');
  }

  const kind = group ? 'volume' : 'container';
  const names = operands.map(({ resolved }) => resolved);
  if (names.length === 0) throw new Doubt(`it names no ${kind}`);
  const isOwn = (thing: Thing) => (group ? isNewVolume(thing, command, scene) : isMade(thing));
  const other = names.find((name) => !isOwn({ kind, scope, name }));
  if (other !== undefined) throw new Doubt(`the ${kind} ${quote(other)} was not made in this session`);
  return harmless(`Made in this session: the ${kind} ${listOf(names.map((name) => quote(name)))}.`);
}

/** `volume create` also succeeds on a volume that exists, so its engine is asked for the date. */
function isNewVolume(volume: Thing, command: Command, scene: Scene): boolean {
  const origins = scene.originsOf(volume, command);
  if (origins.length > 0 && scene.surroundings.readsDisk) {
    // Only the default engine of this machine is asked.
    if (volume.scope !== command.program) return false;
    try {
      const date = ask(
        command.program,
        ['volume', 'inspect', '--format', '{{json .CreatedAt}}', '--', volume.name],
        scene,
      );
      return origins.some(({ fact }) => covers(fact.period(), Date.parse(date?.trim().replaceAll('"', '') ?? '')));
    } catch (error) {
      if (!(error instanceof NotInstalled)) throw error;
    }
  }
  const isFirstMention = scene.session().firstMentionOf(volume.name)?.includes('volume create') === true;
  return origins.at(-1)?.fact.what === 'ensured' && isFirstMention;
}
