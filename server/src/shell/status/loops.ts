import type * as Syntax from 'unbash';
import { shellErrors } from './command.ts';
import { andThen, type ProofContext, distinct, keyOf, type PossibleState, Unprovable, withStatuses } from './state.ts';
import { forget } from './variables.ts';

export function runFor(
  { name, wordlist = [], body }: Syntax.For,
  start: PossibleState,
  context: ProofContext,
): PossibleState[] {
  const afterBody = repeat(start, (state) => context.proof.run(body, forget(name.value, state), context));
  return distinct([...shellErrors(wordlist, start), ...withStatuses(start, [0]), ...afterBody]);
}

/** Only `while read` is known to end. Any other loop may be waiting for something, and fails by running out of time. */
export function runWhile(
  { kind, clause, body }: Syntax.While,
  start: PossibleState,
  context: ProofContext,
): PossibleState[] {
  const [condition, ...others] = clause.commands.map(({ command }) => command);
  const reads = condition?.type === 'Command' && condition.name?.text === 'read' && !start.functions.has('read');
  if (kind !== 'while' || !reads || others.length > 0) throw new Unprovable();
  const afterBody = repeat(start, (state) =>
    andThen(context.proof.run(clause, state, { ...context, tested: true }), (answer) =>
      answer.status === 0 ? context.proof.run(body, answer, context) : [],
    ),
  );
  // The last `read`, which fails, assigns too.
  const read = condition.args.map(({ text }) => text).join(' ');
  return distinct([...withStatuses(start, [0]), ...afterBody].map((state) => forget(read, state)));
}

/** The states after one or more rounds. There are finitely many, so the search for new ones ends. */
function repeat(start: PossibleState, round: (state: PossibleState) => PossibleState[]): PossibleState[] {
  const entries = new Map([[keyOf(start), start]]);
  const ends: PossibleState[] = [];
  for (const entry of entries.values()) {
    for (const state of round(entry)) {
      const after: PossibleState =
        state.flow === 'break' || state.flow === 'continue' ? { ...state, flow: 'next' } : state;
      ends.push(after);
      if (after.flow === 'next' && state.flow !== 'break') entries.set(keyOf(after), after);
    }
  }
  return ends;
}
