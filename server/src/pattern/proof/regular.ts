import * as build from '../build.ts';
import { ANY_CHARACTER, complement } from '../characters.ts';
import { type PatternNode, type Repeat, widthOf } from '../tree.ts';

/**
 * Backreferences, conditionals and atomic matching have no automaton. A tree that a text must match may stand in
 * `wider`, and one that it must avoid `narrower`: then "there is no such text" is still a proof.
 */
export type Approximation = 'wider' | 'narrower';

const NOTHING = build.oneOf(complement(ANY_CHARACTER));

/** What stands in for a node that has no automaton. `isLast` says that nothing after it can fail. */
export function approximate(node: PatternNode, leeway: Approximation, isLast: boolean): PatternNode {
  if (node.kind === 'repeat' && node.body.kind === 'character') return takingAll(node, node.body);
  const loose = loosened(node);
  const { min, max } = widthOf(node);
  const onlyAtomic = node.kind === 'repeat' || node.kind === 'group';
  return leeway === 'wider' || (onlyAtomic && (isLast || min === max)) ? loose : NOTHING;
}

function loosened(node: PatternNode): PatternNode {
  switch (node.kind) {
    case 'backreference':
      return build.repeat(build.oneOf(ANY_CHARACTER), node.width.min, node.width.max);
    case 'conditional':
      return build.either(node.ifSet, node.ifUnset);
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
  const untilNone = build.sequence(build.repeat(body, min, max), build.look(body, { negative: true }));
  return max === Infinity ? untilNone : build.either(untilNone, build.repeat(body, max, max));
}
