import { alphabetOf } from './alphabet.ts';
import { isFoundIn } from './interpreter.ts';
import { Automaton } from './proof/automaton.ts';
import { Budget, OverBudget } from './proof/budget.ts';
import { type Formula, Formulas, idOf, valueWhenAllFalse } from './proof/formula.ts';
import { Position, type ProverContext } from './proof/position.ts';
import type { PatternNode } from './tree.ts';

// Far more than realistic patterns need, and about a tenth of a second when it is all used.
const DEFAULT_STEPS = 100_000;

interface Question {
  /** Trees that must all be found in the text. build.ts makes those that no pattern spells. */
  readonly matching: readonly PatternNode[];
  /** Trees of which none may be found in it. */
  readonly avoiding: readonly PatternNode[];
  /** Tried first: one real run that succeeds settles a question more cheaply than a proof does. */
  readonly guesses?: readonly string[];
  readonly maxSteps?: number;
}

/** `none` is a proof that no such text exists. A text has been checked by running every tree on it. */
export type ProverAnswer = { readonly text: string } | 'none' | 'unknown';

/** Finds a shortest such text, within ASCII if there is one. Every proof about patterns is this one question. */
export function findText(question: Question): ProverAnswer {
  const fits = (text: string) =>
    question.matching.every((tree) => isFoundIn(tree, text) === true) &&
    question.avoiding.every((tree) => isFoundIn(tree, text) === false);
  const guess = question.guesses?.find(fits);
  if (guess !== undefined) return { text: guess };
  try {
    const text = explore(question);
    if (text === undefined) return 'none';
    return fits(text) ? { text } : 'unknown';
  } catch (error) {
    if (error instanceof OverBudget || error instanceof RangeError) return 'unknown';
    throw error;
  }
}

function explore({ matching, avoiding, maxSteps = DEFAULT_STEPS }: Question): string | undefined {
  const budget = new Budget(maxSteps);
  const proof = { budget, automaton: new Automaton(budget), formulas: new Formulas(budget) };
  const { automaton, formulas } = proof;
  const wanted = matching.map((tree) => automaton.addSearch(tree, 'wider'));
  const unwanted = avoiding.map((tree) => automaton.addSearch(tree, 'narrower'));

  const start = new Position(proof);
  const goal = [
    ...wanted.map((state) => start.demandOf(state)),
    ...unwanted.map((state) => formulas.not(start.demandOf(state))),
  ].reduce((all, demand) => formulas.and(all, demand), true);
  if (goal === false) return undefined;

  const sets = automaton.waiting.flatMap((state) => (state.kind === 'read' ? [state.set] : []));
  const ascii = alphabetOf(sets, 'ascii');
  const found = shortestText(proof, start, goal, ascii);
  if (found !== undefined) return found;
  const unicode = alphabetOf(sets, 'unicode');
  return unicode.length > ascii.length ? shortestText(proof, start, goal, unicode) : undefined;
}

/** Breadth first over what the rest of a text must satisfy. There are finitely many such states, so running out is a proof. */
function shortestText(
  proof: ProverContext,
  start: Position,
  goal: Formula,
  alphabet: readonly number[],
): string | undefined {
  const queue: { position: Position; demand: Formula; text: string }[] = [];
  const seen = new Set<string>();
  const enqueue = (position: Position, formula: Formula, text: string) => {
    // Following alternatives one at a time avoids visiting every subset of them.
    for (const demand of proof.formulas.alternatives(formula)) {
      const key = `${idOf(demand)} ${position.key}`;
      if (!seen.has(key)) queue.push({ position, demand, text });
      seen.add(key);
    }
  };

  const movesByPosition = new Map<string, { next: Position; character: string }[]>();
  enqueue(start, goal, '');
  for (const { position, demand, text } of queue) {
    // At the end of the text, no state can read.
    if (valueWhenAllFalse(demand)) return text;
    const moves =
      movesByPosition.get(position.key) ??
      alphabet.map((code) => ({
        next: new Position(proof, { from: position, code }),
        character: String.fromCodePoint(code),
      }));
    movesByPosition.set(position.key, moves);
    for (const { next, character } of moves) {
      proof.budget.spend();
      enqueue(next, next.carryOver(demand), text + character);
    }
  }
  return undefined;
}
