import { diffArrays } from 'diff';
import { oncePer } from '../../system/index.ts';
import { allIn, type Statement } from '../syntax/statements.ts';
import { likenessOf } from '../syntax/tokens.ts';

/** Two versions of one statement, or statements that took the place of others. */
export type Segment =
  | { readonly old: Statement; readonly now: Statement }
  | { readonly removed: readonly Statement[]; readonly added: readonly Statement[] };

const LEAST_LIKENESS = 0.5;
/** Bounds the search for a statement's earlier version. */
const MOST_COMPARED = 50;

const allTokensOf = oncePer((statement: Statement) => allIn([statement]).flatMap(({ head }) => head));

/** Lines up two lists of statements, in the order of the new one. A function is found by its name, wherever it went. */
export function align(olds: readonly Statement[], nows: readonly Statement[]): Segment[] {
  const [oldByName, nowByName] = [byUniqueName(olds), byUniqueName(nows)];
  const isMatched = ({ name = '' }: Statement) => oldByName.has(name) && nowByName.has(name);
  const segments = nows.flatMap((now): Segment[] => {
    const old = isMatched(now) ? oldByName.get(now.name ?? '') : undefined;
    return old ? [{ old, now }] : [];
  });

  const [oldRest, nowRest] = [olds.filter((one) => !isMatched(one)), nows.filter((one) => !isMatched(one))];
  let [removed, added]: [Statement[], Statement[]] = [[], []];
  const keysOf = (statements: readonly Statement[]) => statements.map(({ key }) => key);
  for (const part of diffArrays(keysOf(oldRest), keysOf(nowRest))) {
    const [before, after] = [
      oldRest.splice(0, part.added ? 0 : part.count),
      nowRest.splice(0, part.removed ? 0 : part.count),
    ];
    if (part.added || part.removed) {
      [removed, added] = [
        [...removed, ...before],
        [...added, ...after],
      ];
      continue;
    }
    segments.push(...pairUp(removed, added), ...after.map((now, index) => ({ old: before[index] ?? now, now })));
    [removed, added] = [[], []];
  }
  return [...segments, ...pairUp(removed, added)];
}

function pairUp(removed: readonly Statement[], added: readonly Statement[]): Segment[] {
  if (removed.length + added.length === 0) return [];
  const candidates = added
    .slice(0, MOST_COMPARED)
    .flatMap((now) =>
      removed.slice(0, MOST_COMPARED).map((old) => ({ old, now, likeness: likenessBetween(old, now) })),
    );
  const best = candidates.reduce((most, one) => (one.likeness > (most?.likeness ?? 0) ? one : most), candidates[0]);
  if (!best || best.likeness < LEAST_LIKENESS) return [{ removed, added }];
  const [oldAt, nowAt] = [removed.indexOf(best.old), added.indexOf(best.now)];
  return [
    ...pairUp(removed.slice(0, oldAt), added.slice(0, nowAt)),
    { old: best.old, now: best.now },
    ...pairUp(removed.slice(oldAt + 1), added.slice(nowAt + 1)),
  ];
}

function likenessBetween(old: Statement, now: Statement): number {
  const kindOf = ({ node }: Statement) => node.type.replace('elif_clause', 'if_statement');
  if (kindOf(old) !== kindOf(now) || (old.bodies.length === 0) !== (now.bodies.length === 0)) return 0;
  if (old.headKey === now.headKey) return 1;
  const hasSameBodies = now.bodies.length > 0 && now.bodies.every(({ key }, index) => key === old.bodies[index]?.key);
  const likeness = likenessOf(allTokensOf(old), allTokensOf(now));
  // A function of another name is the old one only if little else differs.
  return hasSameBodies ? 0.99 : old.name === now.name ? likeness : likeness - 0.25;
}

function byUniqueName(statements: readonly Statement[]): Map<string, Statement> {
  const found = new Map<string, Statement>();
  const repeated = new Set<string>();
  for (const statement of statements) {
    if (statement.name === undefined) continue;
    if (found.has(statement.name)) repeated.add(statement.name);
    found.set(statement.name, statement);
  }
  for (const name of repeated) found.delete(name);
  return found;
}
