import type { Word } from '../command.ts';
import { lists } from '../options.ts';
import { readShellOptions } from './options.ts';
import { statusesOfProcess } from './shells.ts';
import { ANY_STATUS, type ProofContext, type RunState, type Status, Unprovable, withStatuses } from './state.ts';

/** These can run any text, change what a name means, or end the shell on an error. */
const BEYOND_PROOF = 'eval source . alias shopt enable builtin readonly declare typeset shift logout';

/** The commands that act on the shell itself. Undefined for any other. */
export function runBuiltin(words: readonly Word[], state: RunState, context: ProofContext): RunState[] | undefined {
  const name = words[0]?.value ?? '';
  const args = words.slice(1);
  if (lists(BEYOND_PROOF, name) || mayReachTheShell(name, args)) throw new Unprovable();
  switch (name) {
    case 'exit':
    case 'return':
      return withStatuses(state, statusesFrom(args[0], state), name);
    case 'break':
    case 'continue':
      if (args.length > 0) throw new Unprovable();
      return withStatuses(state, [0], name);
    case 'exec':
      if (args.length === 0) return withStatuses(state, [0]);
      return withStatuses({ ...state, exitTrap: undefined }, statusesOfProcess(args, state, context), 'exit');
    case 'set': {
      const after = readShellOptions(args, state).state;
      // Shells disagree on a `set -e` inside a condition.
      if (context.tested && after.errexit && !state.errexit) throw new Unprovable();
      return [{ ...after, status: 0 }];
    }
    case 'trap':
      return [{ ...setTrap(args, state), status: 0 }];
    case 'export':
    case 'local':
    case 'unset':
      if (!args.every(({ value }) => /^[a-z_]\w*(=|$)/i.test(value))) throw new Unprovable();
      return withStatuses(state, name === 'local' ? ANY_STATUS : [0]);
    case 'cd':
    case 'pushd':
    case 'popd':
      return withStatuses({ ...state, moved: true }, ANY_STATUS);
    case 'wait':
      return withStatuses(state, args.length === 0 ? [0] : ANY_STATUS);
    case ':':
      return withStatuses(state, [0]);
    default:
      return undefined;
  }
}

function mayReachTheShell(name: string, args: readonly Word[]): boolean {
  if (name === 'command') return !/^-[vV]$/.test(args[0]?.value ?? '');
  return name === 'kill';
}

function statusesFrom(argument: Word | undefined, { status }: RunState): readonly Status[] {
  if (!argument || argument.value === '$?') return [status];
  return /^\d{1,9}$/.test(argument.value) ? [Number(argument.value) % 256] : ANY_STATUS;
}

function setTrap([action, ...conditions]: readonly Word[], state: RunState): RunState {
  const names = conditions.map(({ value }) => value.toUpperCase());
  const isPlain = action?.literal && /^([^-]|-?$)/.test(action.value) && conditions.every(({ literal }) => literal);
  if (!isPlain || names.length === 0 || names.some((name) => /^(ERR|DEBUG|RETURN|(SIG)?CHLD)$/.test(name))) {
    throw new Unprovable();
  }
  if (!names.includes('EXIT') && !names.includes('0')) return state;
  return { ...state, exitTrap: action.value === '-' ? undefined : action.value };
}
