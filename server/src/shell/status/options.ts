import type { Word } from '../command.ts';
import { type RunState, Unprovable } from './state.ts';

const LETTERS: Partial<Record<string, string>> = { e: 'errexit', u: 'nounset', c: 'command' };
const NO_EFFECT_ON_STATUS = /^([axvf]|allexport|xtrace|verbose|noglob|E|errtrace)$/;

interface ShellOptions {
  readonly state: RunState;
  /** `-c`: the first operand is the script itself. */
  readonly inline: boolean;
  readonly operands: readonly Word[];
}

/** Applies the options of `set`, or of a shell's own command line. */
export function readShellOptions(args: readonly Word[], start: RunState): ShellOptions {
  let state = start;
  let inline = false;
  let index = 0;
  for (let word; (word = args[index]); index++) {
    if (!word.literal) throw new Unprovable();
    if (word.value === '--') return { state, inline, operands: args.slice(index + 1) };
    if (!/^[-+]/.test(word.value)) break;
    for (const letter of word.value.slice(1)) {
      const name = letter === 'o' ? (args[++index]?.value ?? '') : (LETTERS[letter] ?? letter);
      if (name === 'command') inline = true;
      else if (name === 'errexit' || name === 'nounset' || name === 'pipefail') {
        state = { ...state, [name]: word.value.startsWith('-') };
      } else if (!NO_EFFECT_ON_STATUS.test(name)) throw new Unprovable();
    }
  }
  return { state, inline, operands: args.slice(index) };
}
