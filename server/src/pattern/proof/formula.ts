import type { Budget } from './budget.ts';

/** A Boolean formula as a reduced, ordered decision diagram. Equal formulas are one object. */
export type Formula = boolean | DecisionNode;

interface DecisionNode {
  readonly id: number;
  readonly variable: number;
  readonly ifTrue: Formula;
  readonly ifFalse: Formula;
}

export function idOf(formula: Formula): number {
  return typeof formula === 'boolean' ? Number(formula) : formula.id;
}

export function valueWhenAllFalse(formula: Formula): boolean {
  return typeof formula === 'boolean' ? formula : valueWhenAllFalse(formula.ifFalse);
}

/** Makes and combines the formulas of one proof. */
export class Formulas {
  private readonly decisions = new Map<string, DecisionNode>();
  private readonly choices = new Map<string, Formula>();

  constructor(private readonly budget: Budget) {}

  variable(variable: number): Formula {
    return this.decision(variable, true, false);
  }

  not(formula: Formula): Formula {
    return this.choose(formula, false, true);
  }

  and(a: Formula, b: Formula): Formula {
    return this.choose(a, b, false);
  }

  or(a: Formula, b: Formula): Formula {
    return this.choose(a, true, b);
  }

  /** A function that replaces every variable of a formula at once, and remembers what it has done. */
  substitution(valueOf: (variable: number) => Formula): (formula: Formula) => Formula {
    const done = new Map<DecisionNode, Formula>();
    const substitute = (formula: Formula): Formula => {
      if (typeof formula === 'boolean') return formula;
      let result = done.get(formula);
      if (result === undefined) {
        const value = valueOf(formula.variable);
        if (typeof value === 'boolean') result = substitute(value ? formula.ifTrue : formula.ifFalse);
        else result = this.choose(value, substitute(formula.ifTrue), substitute(formula.ifFalse));
        done.set(formula, result);
      }
      return result;
    };
    return substitute;
  }

  /** Simpler formulas of which one holds exactly when this one does. */
  alternatives(formula: Formula): Formula[] {
    const parts: Formula[] = [];
    let rest = formula;
    while (typeof rest !== 'boolean' && this.or(rest.ifTrue, rest.ifFalse) === rest.ifTrue) {
      parts.push(this.decision(rest.variable, rest.ifTrue, false));
      rest = rest.ifFalse;
    }
    return rest === false ? parts : [...parts, rest];
  }

  private choose(test: Formula, yes: Formula, no: Formula): Formula {
    if (typeof test === 'boolean') return test ? yes : no;
    if (yes === no) return yes;
    if (yes === true && no === false) return test;
    const key = `${test.id} ${idOf(yes)} ${idOf(no)}`;
    let result = this.choices.get(key);
    if (result === undefined) {
      this.budget.spend();
      const first = Math.min(test.variable, firstVariable(yes), firstVariable(no));
      const given = (side: 'ifTrue' | 'ifFalse') =>
        this.choose(restrict(test, first, side), restrict(yes, first, side), restrict(no, first, side));
      result = this.decision(first, given('ifTrue'), given('ifFalse'));
      this.choices.set(key, result);
    }
    return result;
  }

  private decision(variable: number, ifTrue: Formula, ifFalse: Formula): Formula {
    if (ifTrue === ifFalse) return ifTrue;
    const key = `${variable} ${idOf(ifTrue)} ${idOf(ifFalse)}`;
    const decision = this.decisions.get(key) ?? { id: this.decisions.size + 2, variable, ifTrue, ifFalse };
    this.decisions.set(key, decision);
    return decision;
  }
}

function firstVariable(formula: Formula): number {
  return typeof formula === 'boolean' ? Infinity : formula.variable;
}

function restrict(formula: Formula, variable: number, side: 'ifTrue' | 'ifFalse'): Formula {
  return typeof formula !== 'boolean' && formula.variable === variable ? formula[side] : formula;
}
