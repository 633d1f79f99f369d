import type { Word } from '../command.ts';
import { ANY_STATUS, type Status } from './state.ts';

const COMPARISONS = new Map<string, (difference: number) => boolean>([
  ['-eq', (difference) => difference === 0],
  ['-ne', (difference) => difference !== 0],
  ['-lt', (difference) => difference < 0],
  ['-le', (difference) => difference <= 0],
  ['-gt', (difference) => difference > 0],
  ['-ge', (difference) => difference >= 0],
]);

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

function answerOf(args: readonly Word[]): boolean | undefined {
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
