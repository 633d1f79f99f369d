import { has } from '../characters.ts';
import type { Automaton, Lookbehind, AutomatonState, Waiting } from './automaton.ts';
import type { Budget } from './budget.ts';
import { type Formula, type Formulas, idOf } from './formula.ts';

export interface ProverContext {
  readonly automaton: Automaton;
  readonly formulas: Formulas;
  readonly budget: Budget;
}

/**
 * A place in a text, as far as the text before it matters. Formulas here speak of the text after it: the variable of
 * a `read` state is true if that state accepts the rest.
 */
export class Position {
  /** Equal for positions that no continuation can tell apart. */
  readonly key: string;
  /** Turns a formula of the previous position into the same demand on this one. */
  readonly carryOver: (formula: Formula) => Formula;
  /** For each lookbehind, its partial matches and what each still asks of the text ahead. */
  private readonly partialMatches = new Map<Lookbehind, Formula>();
  private readonly holds = new Map<Lookbehind, Formula>();
  private readonly demands = new Map<AutomatonState, Formula>();

  /** The start of the text, or the position after reading a character at another one. */
  constructor(
    private readonly proof: ProverContext,
    step?: { readonly from: Position; readonly code: number },
  ) {
    const { automaton, formulas } = proof;
    this.carryOver = formulas.substitution((variable) => {
      const state = automaton.waiting[variable];
      return state?.kind === 'read' && step !== undefined && has(state.set, step.code) && this.demandOf(state.next);
    });
    for (const lookbehind of automaton.lookbehinds) {
      const continued = this.carryOver(step?.from.partialMatches.get(lookbehind) ?? false);
      const partial = formulas.or(continued, this.demandOf(lookbehind.start));
      const keepArrived = formulas.substitution((variable) => {
        const state = automaton.waiting[variable];
        return state?.path === lookbehind ? state.kind === 'arrive' : formulas.variable(variable);
      });
      this.partialMatches.set(lookbehind, partial);
      this.holds.set(lookbehind, keepArrived(partial));
    }
    this.key = Array.from(this.partialMatches.values(), idOf).join();
  }

  /** What the rest of the text must satisfy for the state to accept it. */
  demandOf(start: AutomatonState): Formula {
    const { formulas } = this.proof;
    let demand = this.demands.get(start);
    if (demand === undefined) {
      demand = false;
      for (const [state, condition] of this.reachableFrom(start)) {
        if (state.kind === 'accept') demand = formulas.or(demand, condition);
        if (isWaiting(state)) demand = formulas.or(demand, formulas.and(formulas.variable(state.variable), condition));
      }
      this.demands.set(start, demand);
    }
    return demand;
  }

  /** The states that reading nothing leads to, each with the condition under which it does. */
  private reachableFrom(start: AutomatonState): Map<AutomatonState, Formula> {
    const { formulas, budget } = this.proof;
    const conditions = new Map<AutomatonState, Formula>();
    const pending: [AutomatonState, Formula][] = [[start, true]];
    for (const [state, condition] of pending) {
      budget.spend();
      const earlier = conditions.get(state) ?? false;
      const widened = formulas.or(earlier, condition);
      if (widened === earlier) continue;
      conditions.set(state, widened);
      if (state.kind === 'choice') for (const option of state.options) pending.push([option, condition]);
      if (state.kind !== 'assert') continue;
      const test = state.test.kind === 'lookbehind' ? (this.holds.get(state.test) ?? false) : this.demandOf(state.test);
      pending.push([state.next, formulas.and(condition, state.negative ? formulas.not(test) : test)]);
    }
    return conditions;
  }
}

function isWaiting(state: AutomatonState): state is Waiting {
  return state.kind === 'read' || state.kind === 'arrive';
}
