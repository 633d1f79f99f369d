import { type Command, lists, readGlobalOptions, type Word } from '../../../shell/index.ts';
import type { Run } from '../session/run.ts';
import { CONTAINER_ENGINES, folderOf, machineOf, settingsIn } from '../site.ts';

/** A command to Docker or its like. */
export interface EngineCall {
  /** Such as `run`, `volume rm` or `compose down`. */
  readonly action: string;
  readonly args: readonly Word[];
  /** Tells one engine from another. */
  readonly scope: string;
  /** With the scope, it tells one compose project from another. */
  readonly folder: string | undefined;
}

export function engineCallOf(command: Command, { line, start }: Pick<Run, 'line' | 'start'>): EngineCall | undefined {
  const machine = lists(CONTAINER_ENGINES, command.program) ? machineOf(command, start) : undefined;
  const { options = [], operands = [] } = readGlobalOptions(command.program, command.words.slice(1)) ?? {};
  if (machine === undefined || options.some(({ value }) => value && !value.certain)) return undefined;
  const [engine = '', ...compose] = command.program.split('-');
  const words = operands.slice(operands[0]?.value === 'container' ? 1 : 0);
  const length = compose.length === 0 && lists('volume compose context', words[0]?.value ?? '') ? 2 : 1;
  const verbs = words.slice(0, length).map(({ value }) => (value === 'remove' ? 'rm' : value));
  const given = options.map(({ name, value }) => `${name} ${value?.resolved ?? ''}`);
  return {
    action: [...compose, ...verbs].join(' '),
    args: words.slice(length),
    scope: [machine, engine, ...given, ...settingsIn(line, /DOCKER_|CONTAINER_|COMPOSE_/)].join(' ').trim(),
    folder: folderOf(command, start),
  };
}
