import type * as Syntax from 'unbash';
import { redirectFailures, runCommand, shellErrors } from './command.ts';
import { lostInBackground, lostInCondition, lostInPipe, lostToFallback, lostToLaterCommand } from './losses.ts';
import { inSubshell } from './shells.ts';
import {
  andThen,
  deeper,
  distinct,
  keyOf,
  type ProofContext,
  type RunState,
  type Status,
  Unprovable,
  withStatuses,
} from './state.ts';
import { answersTo } from './test.ts';
import { forget, forgetWhatExpansionSets } from './variables.ts';

/** Every state that the shell can be in after `node`, whatever the programs that it starts return. */
export function runNode(node: Syntax.SyntaxNode, start: RunState, context: ProofContext): RunState[] {
  if (--context.proof.stepsLeft < 0) throw new Unprovable();
  const state = forgetWhatExpansionSets(expandedFirst(node), start);
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return runList(node.commands, state, deeper(context));
    case 'AndOr':
      return runAndOr(node, state, context);
    case 'Pipeline':
      return runPipeline(node, state, context);
    case 'Command':
      return applyErrexit(runCommand(node, state, context), context);
    case 'Subshell':
      return applyErrexit(withStatuses(state, subshellStatuses(node.body, state, context)), context);
    case 'BraceGroup':
      return runNode(node.body, state, context);
    case 'Redirected':
      return [...redirectFailures(node.redirects, state), ...runNode(node.command, state, context)];
    case 'If':
      return runIf([node, ...node.elif], node.else, state, context);
    case 'Case':
      return runCase(node, state, context);
    case 'For':
      return runFor(node, state, context);
    case 'While':
      return runWhile(node, state, context);
    case 'Function':
      return [{ ...state, status: 0, functions: new Map(state.functions).set(node.name.value, node) }];
    case 'TestCommand':
    case 'ArithmeticCommand':
      return [...shellErrors([node], state), ...applyErrexit(withStatuses(state, answersTo(node, start)), context)];
    default:
      throw new Unprovable();
  }
}

/** The parts of a node that the shell expands itself, as opposed to the commands inside it. */
function expandedFirst(node: Syntax.SyntaxNode): readonly Syntax.SyntaxNode[] {
  if (node.type === 'Redirected') return node.redirects;
  if (node.type === 'For') return node.wordlist ?? [];
  if (node.type === 'Case') return [node.word, ...node.items.flatMap(({ pattern }) => pattern)];
  return node.type === 'Command' || node.type === 'TestCommand' || node.type === 'ArithmeticCommand' ? [node] : [];
}

function runList(statements: readonly Syntax.Statement[], start: RunState, context: ProofContext): RunState[] {
  if (statements.length === 0) return withStatuses(start, [0]);
  let states = [start];
  statements.forEach((statement, index) => {
    const previous = statements[index - 1];
    const before = states;
    if (statement.background) lostInBackground(context, statement.command);
    states = andThen(states, (state) =>
      statement.background ? withStatuses(state, [0]) : runNode(statement.command, state, context),
    );
    if (previous && varies(before) && !varies(states)) lostToLaterCommand(context, previous, statement);
  });
  return states;
}

function runAndOr({ commands, operators }: Syntax.AndOr, start: RunState, context: ProofContext): RunState[] {
  let states = [start];
  commands.forEach((command, index) => {
    const operator = operators[index - 1];
    const previous = commands[index - 1];
    const before = states;
    const inner = index < operators.length ? { ...context, tested: true } : context;
    states = andThen(states, (state) => {
      const isReached = !operator || (state.status === 0) === (operator === '&&');
      return isReached ? runNode(command, state, inner) : [state];
    });
    if (previous && operator === '||' && mayFail(before) && !varies(states)) lostToFallback(context, previous, command);
  });
  return states;
}

function runPipeline({ prefixes, commands }: Syntax.Pipeline, state: RunState, outer: ProofContext): RunState[] {
  const negations = prefixes.filter(({ type }) => type === 'Negation').length;
  const [first] = commands;
  if (!first || negations > 1) throw new Unprovable();
  const context = negations > 0 ? { ...outer, tested: true } : outer;
  const states = commands.length > 1 ? runStages(commands, state, context) : runNode(first, state, context);
  return negations > 0 ? andThen(states, (after) => withStatuses(after, [after.status === 0 ? 1 : 0])) : states;
}

function runStages(stages: readonly Syntax.CommandNode[], state: RunState, context: ProofContext): RunState[] {
  const statuses = stages.map((stage) => subshellStatuses(stage, state, context));
  const earlierFailures = statuses.slice(0, -1).flatMap((stage) => stage.filter((status) => status !== 0));
  const own = statuses.at(-1) ?? [];
  const last = stages.at(-1);
  if (last && !state.pipefail && earlierFailures.length > 0 && own.length === 1) lostInPipe(context, last);
  return applyErrexit(withStatuses(state, state.pipefail ? [...own, ...earlierFailures] : own), context);
}

function runIf(
  branches: readonly (Syntax.If | Syntax.Elif)[],
  otherwise: Syntax.CompoundList | undefined,
  start: RunState,
  context: ProofContext,
): RunState[] {
  const [branch, ...others] = branches;
  if (!branch) return otherwise ? runNode(otherwise, start, context) : withStatuses(start, [0]);
  const answers = runNode(branch.clause, start, { ...context, tested: true });
  if (varies(answers)) lostInCondition(context, branch.clause);
  return andThen(answers, (state) =>
    state.status === 0 ? runNode(branch.then, state, context) : runIf(others, otherwise, state, deeper(context)),
  );
}

function runCase(node: Syntax.Case, state: RunState, context: ProofContext): RunState[] {
  const { items } = node;
  if (items.some(({ terminator = ';;' }) => terminator !== ';;')) throw new Unprovable();
  return distinct([
    ...shellErrors(expandedFirst(node), state),
    ...withStatuses(state, [0]),
    ...items.flatMap(({ body }) => runNode(body, state, context)),
  ]);
}

function subshellStatuses(node: Syntax.SyntaxNode, state: RunState, context: ProofContext): readonly Status[] {
  return inSubshell(state, context, (inner) => runNode(node, inner, context));
}

function applyErrexit(states: readonly RunState[], { tested }: ProofContext): RunState[] {
  return andThen(states, (state) => [
    state.errexit && !tested && state.status !== 0 ? { ...state, flow: 'exit' } : state,
  ]);
}

function mayFail(states: readonly RunState[]): boolean {
  return states.some(({ status, flow }) => flow === 'next' && status !== 0);
}

function varies(states: readonly RunState[]): boolean {
  return states.some(({ status }) => status === 'failure' || status !== states[0]?.status);
}

function runFor({ name, wordlist = [], body }: Syntax.For, start: RunState, context: ProofContext): RunState[] {
  const afterBody = repeat(start, (state) => runNode(body, forget(name.value, state), context));
  return distinct([...shellErrors(wordlist, start), ...withStatuses(start, [0]), ...afterBody]);
}

/** Only `while read` is known to end. Any other loop may be waiting for something, and fails by running out of time. */
function runWhile({ kind, clause, body }: Syntax.While, start: RunState, context: ProofContext): RunState[] {
  const [condition, ...others] = clause.commands.map(({ command }) => command);
  const reads = condition?.type === 'Command' && condition.name?.text === 'read' && !start.functions.has('read');
  if (kind !== 'while' || !reads || others.length > 0) throw new Unprovable();
  const afterBody = repeat(start, (state) =>
    andThen(runNode(clause, state, { ...context, tested: true }), (answer) =>
      answer.status === 0 ? runNode(body, answer, context) : [],
    ),
  );
  // The last `read`, which fails, assigns too.
  const read = condition.args.map(({ text }) => text).join(' ');
  return distinct([...withStatuses(start, [0]), ...afterBody].map((state) => forget(read, state)));
}

/** The states after one or more rounds. There are finitely many, so the search for new ones ends. */
function repeat(start: RunState, round: (state: RunState) => RunState[]): RunState[] {
  const entries = new Map([[keyOf(start), start]]);
  const ends: RunState[] = [];
  for (const entry of entries.values()) {
    for (const state of round(entry)) {
      const after: RunState = state.flow === 'break' || state.flow === 'continue' ? { ...state, flow: 'next' } : state;
      ends.push(after);
      if (after.flow === 'next' && state.flow !== 'break') entries.set(keyOf(after), after);
    }
  }
  return ends;
}
