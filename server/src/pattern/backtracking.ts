import type { Span } from '../system/index.ts';
import { alphabetOf } from './alphabet.ts';
import { PatternInterpreter, OutOfSteps } from './interpreter.ts';
import { guessTexts } from './samples.ts';
import { childrenOf, type PatternNode, type Pattern, type Repeat, walk } from './tree.ts';

const MAX_STEPS = 100_000;
const MOST_PUMPS = 32;
const MOST_REPEATS_TRIED = 8;
// Two more repetitions multiply the work by at least 2.6 where it is exponential, and by far less where it is quadratic.
const EXPONENTIAL_GROWTH = 2.2;
const ENDINGS = ['!', '\n\0'];

interface Backtracking {
  /** The repeat that can split one text in many ways. */
  readonly span: Span;
  /** A short text on which the search does not end in any useful time. */
  readonly text: string;
}

/** Reports only what it has seen: a text whose search multiplies its steps with each few characters added. */
export function findBacktracking({ tree }: Pick<Pattern, 'tree'>): Backtracking | undefined {
  for (const repeat of walk(tree).filter(repeatsAChoice).slice(0, MOST_REPEATS_TRIED)) {
    const lead = textBefore(tree, repeat);
    for (const pump of pumpsFor(repeat)) {
      for (const ending of ENDINGS) {
        const pumped = (count: number) => lead + pump.repeat(count) + ending;
        if (explodes(tree, pumped)) return { span: { start: repeat.start, end: repeat.end }, text: pumped(50) };
      }
    }
  }
  return undefined;
}

function repeatsAChoice(node: PatternNode): node is Repeat {
  const isChoice = (part: PatternNode) =>
    part.kind === 'alternation' || (part.kind === 'repeat' && part.max > part.min);
  return node.kind === 'repeat' && node.max >= 8 && walk(node.body).some(isChoice);
}

function pumpsFor({ body }: Repeat): string[] {
  const sets = walk(body).flatMap((node) =>
    node.kind === 'character' && node.literal === undefined ? [node.set] : [],
  );
  const characters = alphabetOf(sets, 'ascii').map((code) => String.fromCodePoint(code));
  return [...new Set([...guessTexts(body, 12), ...characters.slice(0, 8)])].filter(
    (pump) => pump !== '' && pump.length < 40,
  );
}

/** A text that takes a match from the start of `node` to `target`. */
function textBefore(node: PatternNode, target: PatternNode): string {
  const children = childrenOf(node);
  const index = children.findIndex((child) => child.start <= target.start && child.end >= target.end);
  const holder = children[index];
  if (node === target || !holder) return '';
  const earlier = node.kind === 'sequence' ? children.slice(0, index) : [];
  return earlier.map((item) => guessTexts(item, 1)[0] ?? '').join('') + textBefore(holder, target);
}

function explodes(tree: PatternNode, pumped: (count: number) => string): boolean {
  if (stepsOn(tree, pumped(MOST_PUMPS)) < MAX_STEPS) return false;
  let steps = stepsOn(tree, pumped(1));
  let growth = 0;
  for (let count = 3; count <= MOST_PUMPS + 1 && steps < MAX_STEPS; count += 2) {
    const next = stepsOn(tree, pumped(count));
    // A run that was cut short shows only that the growth was at least this.
    growth = next < MAX_STEPS ? next / steps : Math.max(growth, next / steps);
    steps = next;
  }
  return growth >= EXPONENTIAL_GROWTH;
}

function stepsOn(tree: PatternNode, text: string): number {
  const interpreter = new PatternInterpreter(text, MAX_STEPS);
  try {
    interpreter.search(tree);
  } catch (error) {
    if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
  }
  return interpreter.steps;
}
