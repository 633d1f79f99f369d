import { forEachChild } from 'unbash';
import type * as Syntax from 'unbash';
import type { Word } from '../command.ts';
import { lists } from '../options.ts';
import { plainWord, readWord } from '../words.ts';
import type { RunState } from './state.ts';

// Just enough about variables to follow a flag such as `failed=0` to the `exit $failed` that reads it.

const FLAG_VALUE = /^\w{1,9}$/;
const ONE_VARIABLE = /^("?)\$(?:([a-z_]\w*|\?)|\{([a-z_]\w*|\?)\})\1$/i;
/** The shell changes these by itself. */
const SHELLS_OWN = /^(_|S?RANDOM|SECONDS|LINENO|REPLY|MAPFILE|OPT\w+|(OLD)?PWD|PIPESTATUS|IFS|BASH\w*|EPOCH\w+)$/;
const ASSIGNING_BUILTINS = 'read let getopts mapfile readarray export local unset wait';

/** The word itself, or the value of the variable that it consists of, where that is known. */
export function withValue(word: Word, { variables, status }: RunState): Word {
  const [, , bare, braced] = ONE_VARIABLE.exec(word.text) ?? [];
  const name = bare ?? braced;
  const value = name === '?' && status !== 'failure' ? String(status) : variables.get(name ?? '');
  return value === undefined ? word : plainWord(value, word);
}

/** After `NAME=value` with no command. */
export function assign(assignments: readonly Syntax.Assignment[], start: RunState): RunState {
  const variables = new Map(start.variables);
  for (const { name, text, value } of assignments) {
    // After the first of several, `$?` and other variables may have changed.
    const isPlain = assignments.length === 1 && text.startsWith(`${name}=`) && value.type === 'Word';
    const word = isPlain && withValue(readWord(value), start);
    if (word && word.literal && FLAG_VALUE.test(word.value) && !SHELLS_OWN.test(name)) variables.set(name, word.value);
    else variables.delete(name);
  }
  return { ...start, variables };
}

/** Before a builtin or a program starts. */
export function forgetWhatCommandSets([name, ...args]: readonly Word[], state: RunState): RunState {
  const assigns = lists(ASSIGNING_BUILTINS, name?.value ?? '') || (name?.value === 'printf' && args[0]?.value === '-v');
  if (!assigns) return state;
  if (args.some(({ literal, value }) => !literal && !/^\w+=/.test(value))) return { ...state, variables: new Map() };
  return forget(args.map(({ value }) => value).join(' '), state);
}

/** Before an expansion that can assign, as `${n:=1}` and `$((n++))` do. */
export function forgetWhatExpansionSets(nodes: readonly Syntax.SyntaxNode[], state: RunState): RunState {
  return state.variables.size > 0 && nodes.some(canAssign) ? { ...state, variables: new Map() } : state;
}

/** Forgets each variable that the text names. */
export function forget(text: string, state: RunState): RunState {
  const names = new Set(text.match(/\w+/g));
  return { ...state, variables: new Map([...state.variables].filter(([name]) => !names.has(name))) };
}

function canAssign(node: Syntax.SyntaxNode): boolean {
  if (node.type === 'CommandExpansion' || node.type === 'ProcessSubstitution') return false;
  if (node.type === 'ArithmeticExpansion' || node.type === 'ArithmeticCommand') return true;
  if (node.type === 'ParameterExpansion' && /[=+-]/.test(node.text.replace(':-', ''))) return true;
  let assigns = false;
  forEachChild(node, (child) => (assigns ||= canAssign(child)));
  return assigns;
}
