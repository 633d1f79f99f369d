import { either, look, oneOf, repeat, sequence } from '../build.ts';
import { ANY_CHARACTER, type CharacterSet, complement } from '../characters.ts';
import { type Look, type PatternNode, type Repeat, widthOf } from '../tree.ts';
import type { Budget } from './budget.ts';

export type AutomatonState = Waiting | ChoiceState | Assertion | { readonly kind: 'accept' };

/** The states that can be live between two characters. Each is one variable of the prover's formulas. */
export type Waiting =
  | {
      readonly kind: 'read';
      readonly variable: number;
      readonly set: CharacterSet;
      readonly next: AutomatonState;
      readonly path?: Lookbehind;
    }
  | { readonly kind: 'arrive'; readonly variable: number; readonly path: Lookbehind };

interface ChoiceState {
  readonly kind: 'choice';
  readonly options: AutomatonState[];
}

interface Assertion {
  readonly kind: 'assert';
  /** A lookahead's first state, or a lookbehind. */
  readonly test: AutomatonState | Lookbehind;
  readonly negative: boolean;
  readonly next: AutomatonState;
}

/** A lookbehind's body is started at every position, and holds wherever it arrives. */
export interface Lookbehind {
  readonly kind: 'lookbehind';
  start: AutomatonState;
}

interface BuildContext {
  readonly approximation: Approximation;
  /** The lookbehind whose body is being built. A lookahead inside it is not on its path. */
  readonly path?: Lookbehind;
}

/**
 * Backreferences, conditionals and atomic matching have no automaton. A tree that a text must match may be made
 * `wider`, and one that it must avoid `narrower`: then "there is no such text" is still a proof.
 */
type Approximation = 'wider' | 'narrower';

const ACCEPT: AutomatonState = { kind: 'accept' };

const NOTHING = oneOf(complement(ANY_CHARACTER));

/** An alternating automaton: lookarounds are states that ask for two things at once. */
export class Automaton {
  readonly waiting: Waiting[] = [];
  /** Inner ones come first, so that each depends only on those before it. */
  readonly lookbehinds: Lookbehind[] = [];
  private readonly lookbehindsOfSets = new Map<CharacterSet, Lookbehind>();
  private readonly lastReads = new Map<CharacterSet, AutomatonState>();

  constructor(private readonly budget: Budget) {}

  /** The state that accepts the texts in which the tree is found. */
  addSearch(tree: PatternNode, approximation: Approximation): AutomatonState {
    return this.add(sequence(repeat(oneOf(ANY_CHARACTER)), tree), ACCEPT, { approximation });
  }

  private add(node: PatternNode, next: AutomatonState, context: BuildContext): AutomatonState {
    this.budget.spend();
    switch (node.kind) {
      case 'character':
        return this.addRead(node.set, next, context.path);
      case 'sequence':
        return node.items.reduceRight((rest, item) => this.add(item, rest, context), next);
      case 'alternation':
        return { kind: 'choice', options: node.options.map((option) => this.add(option, next, context)) };
      case 'anchor':
        return this.add(node.meaning, next, context);
      case 'look':
        return this.addLook(node, next, context.approximation);
      case 'group':
        if (!node.atomic) return this.add(node.body, next, context);
        break;
      case 'repeat':
        if (node.mode !== 'possessive') return this.addRepeat(node, next, context);
    }
    return this.add(approximate(node, context.approximation, next === ACCEPT), next, context);
  }

  private addRead(set: CharacterSet, next: AutomatonState, path?: Lookbehind): AutomatonState {
    // Every \b asks about the same next character, and formulas can only simplify what is one variable.
    const shared = next === ACCEPT ? this.lastReads.get(set) : undefined;
    if (shared) return shared;
    const read: Waiting = { kind: 'read', variable: this.waiting.length, set, next, path };
    this.waiting.push(read);
    if (next === ACCEPT) this.lastReads.set(set, read);
    return read;
  }

  private addRepeat({ body, min, max }: Repeat, next: AutomatonState, context: BuildContext): AutomatonState {
    let first = next;
    if (max === Infinity) {
      const loop: ChoiceState = { kind: 'choice', options: [next] };
      loop.options.push(this.add(body, loop, context));
      first = loop;
    } else {
      for (let count = min; count < max; count++)
        first = { kind: 'choice', options: [next, this.add(body, first, context)] };
    }
    for (let count = 0; count < min; count++) first = this.add(body, first, context);
    return first;
  }

  private addLook({ body, behind, negative }: Look, next: AutomatonState, outer: Approximation): AutomatonState {
    const opposite = outer === 'wider' ? 'narrower' : 'wider';
    const approximation = negative ? opposite : outer;
    const test = behind ? this.addLookbehind(body, approximation) : this.add(body, ACCEPT, { approximation });
    return { kind: 'assert', test, negative, next };
  }

  private addLookbehind(body: PatternNode, approximation: Approximation): Lookbehind {
    const shared = body.kind === 'character' ? this.lookbehindsOfSets.get(body.set) : undefined;
    if (shared) return shared;
    const path: Lookbehind = { kind: 'lookbehind', start: ACCEPT };
    const arrive: Waiting = { kind: 'arrive', variable: this.waiting.length, path };
    this.waiting.push(arrive);
    path.start = this.add(body, arrive, { approximation, path });
    this.lookbehinds.push(path);
    if (body.kind === 'character') this.lookbehindsOfSets.set(body.set, path);
    return path;
  }
}

/** The approximation of a node that has no automaton. `isLast` says that nothing after it can fail. */
function approximate(node: PatternNode, approximation: Approximation, isLast: boolean): PatternNode {
  if (node.kind === 'repeat' && node.body.kind === 'character') return takingAll(node, node.body);
  const loose = loosened(node);
  const { min, max } = widthOf(node);
  const onlyAtomic = node.kind === 'repeat' || node.kind === 'group';
  return approximation === 'wider' || (onlyAtomic && (isLast || min === max)) ? loose : NOTHING;
}

function loosened(node: PatternNode): PatternNode {
  switch (node.kind) {
    case 'backreference':
      return repeat(oneOf(ANY_CHARACTER), node.width.min, node.width.max);
    case 'conditional':
      return either(node.ifSet, node.ifUnset);
    case 'repeat':
      return { ...node, mode: 'greedy' };
    case 'group':
      return node.body;
    default:
      return node;
  }
}

/** A possessive repeat of one character ends only at its limit, or where the character does. */
function takingAll({ min, max }: Repeat, body: PatternNode): PatternNode {
  const untilNone = sequence(repeat(body, min, max), look(body, { negative: true }));
  return max === Infinity ? untilNone : either(untilNone, repeat(body, max, max));
}
