import { forEachChild } from 'unbash';
import type * as Syntax from 'unbash';
import type { Word } from '../command.ts';
import { readWord } from '../words.ts';
import { runBuiltin } from './builtins.ts';
import { canAlwaysWrite } from './programs.ts';
import { statusesOfProcess } from './shells.ts';
import { ANY_STATUS, type Context, type State, Unprovable, withStatuses } from './state.ts';

/** One simple command: an assignment, a function call, a builtin or a program. */
export function runCommand(node: Syntax.Command, state: State, context: Context): State[] {
  const assignments = node.prefix.filter((part) => part.type === 'Assignment');
  const errors = [...shellErrors([...assignments, ...node.args], state), ...redirectFailures(node.redirects, state)];
  if (!node.name) {
    const substitutes = node.prefix.some(({ pos, end }) => /\$\(|`/.test(context.source.text.slice(pos, end)));
    return [...errors, ...withStatuses(state, substitutes ? ANY_STATUS : [0])];
  }
  const words = [node.name, ...node.args].map((word) => readWord(word));
  return [...errors, ...runWords(words, state, context)];
}

/** An expansion such as `${NAME:?}` or `$((1 / n))` can end the shell before the command starts. */
export function shellErrors(nodes: readonly Syntax.SyntaxNode[], state: State): State[] {
  return nodes.some((node) => canAbort(node, state.nounset)) ? withStatuses(state, ['failure'], 'exit') : [];
}

/** Whether a failed redirect ends the shell depends on the command and on the shell, so both outcomes count. */
export function redirectFailures(redirects: readonly Syntax.Redirection[], state: State): State[] {
  if (redirects.every((redirect) => alwaysOpens(redirect) && !canAbort(redirect, state.nounset))) return [];
  return [...withStatuses(state, ['failure']), ...withStatuses(state, ['failure'], 'exit')];
}

function runWords(words: readonly Word[], state: State, context: Context): State[] {
  const [name] = words;
  // A computed name could be `exit`, or any function.
  if (!name?.literal || (name.glob && name.text !== '[')) throw new Unprovable();
  const definition = state.functions.get(name.value);
  if (definition) return context.proof.run(definition.body, state, context).map(returned);
  return runBuiltin(words, state, context) ?? withStatuses(state, statusesOfProcess(words, state, context));
}

function returned(state: State): State {
  if (state.flow === 'break' || state.flow === 'continue') throw new Unprovable();
  return state.flow === 'return' ? { ...state, flow: 'next' } : state;
}

function alwaysOpens(redirect: Syntax.Redirection): boolean {
  if (redirect.type !== 'Redirect') return true;
  const target = redirect.target && readWord(redirect.target);
  if (!target) return false;
  if (target.value === '/dev/null') return true;
  if (redirect.operator.endsWith('&')) return /^[012-]$/.test(target.value);
  return redirect.operator !== '<' && canAlwaysWrite(target);
}

function canAbort(node: Syntax.SyntaxNode, nounset: boolean): boolean {
  switch (node.type) {
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      // These run in a shell of their own.
      return false;
    case 'ArithmeticExpansion':
      return true;
    case 'SimpleExpansion':
      return nounset && !/^\$[?0#@*$]$/.test(node.text);
    case 'ParameterExpansion': {
      const { operation } = node;
      const hasDefault = operation?.type === 'Default';
      if (hasDefault ? operation.operator.endsWith('?') : nounset) return true;
      if (operation?.type === 'Slice' || node.index || node.prefix === '!') return true;
    }
  }
  let aborts = false;
  forEachChild(node, (child) => (aborts ||= canAbort(child, nounset)));
  return aborts;
}
