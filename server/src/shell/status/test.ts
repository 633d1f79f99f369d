import type * as Syntax from 'unbash';
import type { Word } from '../command.ts';
import { plainWord, readWord } from '../words.ts';
import { ANY_STATUS, type RunState, type Status } from './state.ts';
import { withValue } from './variables.ts';

const COMPARISONS = new Map<string, (difference: number) => boolean>([
  ['-eq', (difference) => difference === 0],
  ['-ne', (difference) => difference !== 0],
  ['-lt', (difference) => difference < 0],
  ['-le', (difference) => difference <= 0],
  ['-gt', (difference) => difference > 0],
  ['-ge', (difference) => difference >= 0],
]);

/** `"$(grep -q …)"` */
const PRINTS_NOTHING = /^"\$\([ef]?grep( -[a-zA-Z]+)*? -[a-df-zA-Z]*q[a-zA-Z]* [^;&|()`\n]*\)"$/;

const ALWAYS_A_FOLDER = /^(\.\.?(\/\.\.?)*|\/(tmp|usr|bin|usr\/bin|etc|var|dev)?)\/?$/;
const ALWAYS_A_FILE = /^\/(bin\/sh|usr\/bin\/env|etc\/(passwd|hosts))$/;

/** The working folder, those above it, and what every Unix has. */
export function alwaysExists(path: string): boolean {
  return ALWAYS_A_FOLDER.test(path) || ALWAYS_A_FILE.test(path) || path === '/dev/null';
}

/** The statuses of `test` with these arguments. */
export function statusesOfTest(args: readonly Word[]): readonly Status[] {
  const answer = answerOf(args);
  if (answer === undefined) return ANY_STATUS;
  return answer ? [0] : [1];
}

/** The statuses of `[[ ]]` or `(( ))`. Only one comparison of plain numbers is worked out. */
export function answersTo(node: Syntax.TestCommand | Syntax.ArithmeticCommand, state: RunState): readonly Status[] {
  if (node.type !== 'TestCommand' || node.expression.type !== 'TestBinary') return ANY_STATUS;
  const { left, operator, right } = node.expression;
  const sides = [left, right].map((side) => withValue(readWord(side), state));
  if (!sides.every(({ value }) => /^(0|[1-9]\d*)$/.test(value))) return ANY_STATUS;
  return statusesOfTest(sides.toSpliced(1, 0, plainWord(operator === '==' ? '=' : operator, { start: 0, end: 0 })));
}

function answerOf(args: readonly Word[]): boolean | undefined {
  if (args.length === 2 && args[0]?.text === '-z' && PRINTS_NOTHING.test(args[1]?.text ?? '')) return true;
  // `[ "$a"=1 ]` lacks its spaces, so it only asks whether one word is empty.
  if (args.length === 1 && /^"(?!.*\$\{?@)[^"]*"!?=+[\w.]*$/.test(args[0]?.text ?? '')) return true;
  if (!args.every(({ literal, glob }) => literal && !glob)) return undefined;
  const [first = '', second = '', third = ''] = args.map(({ value }) => value);
  switch (args.length) {
    case 1:
      return first !== '';
    case 2:
      if (first === '-n' || first === '-z') return (second === '') === (first === '-z');
      if (first === '-d') return ALWAYS_A_FOLDER.test(second) || undefined;
      return (first === '-f' ? ALWAYS_A_FILE.test(second) : first === '-e' && alwaysExists(second)) || undefined;
    case 3:
      if (second === '=' || second === '!=') return (first === third) === (second === '=');
      if (!/^\d{1,9}$/.test(first) || !/^\d{1,9}$/.test(third)) return undefined;
      return COMPARISONS.get(second)?.(Number(first) - Number(third));
    default:
      return undefined;
  }
}
