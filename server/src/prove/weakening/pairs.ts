// Finds each test of the base among today's, wherever it went and whatever it is called.
import { oncePer } from '../../system/index.ts';
import { likenessOf, type Token } from '../syntax/tokens.ts';
import type { Unit } from './inventory.ts';

const LEAST_LIKENESS = 0.6;
const COMMON_SHARE = 0.8;
/** Bounds the search by likeness, which compares each with each. */
const MOST_COMPARED = 300;

/** `movedTo` gives the path that a file of the base has now. */
export function pairUnits(
  olds: readonly Unit[],
  nows: readonly Unit[],
  movedTo: (path: string) => string,
): Map<Unit, Unit> {
  const pairs = new Map<Unit, Unit>();
  const left = new Set(nows);
  const pairBy = (keyOf: (unit: Unit, path: string) => string | undefined) => {
    const waiting = new Map<string | undefined, Unit[]>();
    for (const now of left) {
      const key = keyOf(now, now.file.path);
      if (key !== undefined) waiting.set(key, [...(waiting.get(key) ?? []), now]);
    }
    for (const old of olds) {
      const now = pairs.has(old) ? undefined : waiting.get(keyOf(old, movedTo(old.file.path)))?.shift();
      if (now && left.delete(now)) pairs.set(old, now);
    }
  };
  pairBy(({ kind, fullName, key }, path) => [kind, path, fullName, key].join('\0'));
  pairBy(({ kind, fullName }, path) => [kind, path, fullName].join('\0'));
  pairBy(({ kind, key }) => (kind === 'rest' ? undefined : key));
  pairBy(({ kind, fullName }) => (kind === 'rest' ? undefined : `${kind}\0${fullName}`));
  pairBy(({ kind, name }, path) => [kind, path, name].join('\0'));

  // What nearly every test has, such as the words of its framework, tells none from another.
  const tests = [...olds, ...nows].filter(({ kind }) => kind === 'test');
  const counts = new Map<string, number>();
  for (const { tokens } of tests)
    for (const text of new Set(tokens.map((token) => token.text))) counts.set(text, (counts.get(text) ?? 0) + 1);
  const isCommon = ({ text }: Token) => tests.length > 2 && (counts.get(text) ?? 0) >= COMMON_SHARE * tests.length;
  const distinctOf = oncePer(({ tokens }: Unit) => tokens.filter((token) => !isCommon(token)));

  const candidates = olds
    .filter((old) => !pairs.has(old))
    .slice(0, MOST_COMPARED)
    .flatMap((old) =>
      [...left]
        .filter(({ kind }) => kind === old.kind)
        .slice(0, MOST_COMPARED)
        .map((now) => ({ old, now, likeness: likenessOf(distinctOf(old), distinctOf(now)) })),
    )
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness);
  for (const { old, now } of candidates) if (!pairs.has(old) && left.delete(now)) pairs.set(old, now);
  return pairs;
}
