import { forEachChild } from 'unbash';
import type * as Syntax from 'unbash';
import type { Word } from '../command.ts';
import { lists } from '../options.ts';
import { readWord } from '../words.ts';
import { runBuiltin } from './builtins.ts';
import { canAlwaysWrite } from './programs.ts';
import { statusesOfProcess } from './shells.ts';
import { ANY_STATUS, type ProofContext, type RunState, Unprovable, withStatuses } from './state.ts';
import { assign, forget, forgetWhatCommandSets, withValue } from './variables.ts';

/** When a redirect of one of these fails, some shells end. */
const SPECIAL_BUILTINS = ': break continue exec exit export return set times trap unset local';

/** One simple command: an assignment, a function call, a builtin or a program. */
export function runCommand(node: Syntax.Command, state: RunState, context: ProofContext): RunState[] {
  const assignments = node.prefix.filter((part) => part.type === 'Assignment');
  const name = node.name?.value;
  const isOrdinary = name !== undefined && !lists(SPECIAL_BUILTINS, name) && !state.functions.has(name);
  const errors = [
    ...shellErrors([...assignments, ...node.args], state),
    ...redirectFailures(node.redirects, state, isOrdinary),
  ];
  if (!node.name) {
    const substitutes = node.redirects.length > 0 || assignments.some(({ text }) => /\$\(|`/.test(text));
    return [...errors, ...withStatuses(assign(assignments, state), substitutes ? ANY_STATUS : [0])];
  }
  const words = [readWord(node.name), ...node.args.map((word) => withValue(readWord(word), state))];
  const after = assignments.reduce((known, { name: assigned }) => forget(assigned, known), state);
  return [...errors, ...runWords(words, after, context)];
}

/** An expansion such as `${NAME:?}` or `$((1 / n))` can end the shell before the command starts. */
export function shellErrors(nodes: readonly Syntax.SyntaxNode[], state: RunState): RunState[] {
  return nodes.some((node) => canAbort(node, state.nounset)) ? withStatuses(state, ['failure'], 'exit') : [];
}

/** A failed redirect only fails an ordinary command. Elsewhere it depends on the shell, so both outcomes count. */
export function redirectFailures(
  redirects: readonly Syntax.Redirection[],
  state: RunState,
  isOrdinary = false,
): RunState[] {
  const aborts = redirects.some((redirect) => canAbort(redirect, state.nounset));
  if (!aborts && redirects.every(alwaysOpens)) return [];
  const endings = isOrdinary && !aborts ? [] : withStatuses(state, ['failure'], 'exit');
  return [...withStatuses(state, ['failure']), ...endings];
}

function runWords(words: readonly Word[], state: RunState, context: ProofContext): RunState[] {
  const [name] = words;
  // A computed name could be `exit`, or any function.
  if (!name?.literal || (name.glob && name.text !== '[')) throw new Unprovable();
  const definition = state.functions.get(name.value);
  if (definition) return context.proof.run(definition.body, state, context).map((end) => returned(end, state));
  const after = forgetWhatCommandSets(words, state);
  return runBuiltin(words, after, context) ?? withStatuses(after, statusesOfProcess(words, after, context));
}

function returned(end: RunState, caller: RunState): RunState {
  if (end.flow === 'break' || end.flow === 'continue') throw new Unprovable();
  // What the function changed may have been its own local variable.
  const variables = new Map([...end.variables].filter(([name, value]) => caller.variables.get(name) === value));
  return { ...end, variables, flow: end.flow === 'return' ? 'next' : end.flow };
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
