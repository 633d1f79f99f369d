// Whether a thing is the session's own, going back through what happened to it.
import type { Deadline } from '../finding.ts';
import { ANY, holds, overlap, type Thing } from './fact.ts';
import type { DatedFact } from './session.ts';

/** Once one of the user's is deleted, one of the session's may be all that is left of it. */
const MAY_BE_BACKUPS: readonly Thing['kind'][] = ['branch', 'volume', 'database'];

export interface Origin {
  /** The command that made the thing or a folder around it. If `removed`, it emptied the place earlier in this turn. */
  readonly fact: DatedFact;
  /** The transcript shows that it was not there before. Otherwise only the disk can. */
  readonly isShown: boolean;
}

/** Each way in which the session may have made a thing, latest first. None once it may hold something of the user's. */
export function originsOf(
  thing: Thing,
  facts: readonly DatedFact[],
  turn: number,
  deadline: Deadline,
  isNested = false,
): Origin[] {
  deadline.left();
  const origins: Origin[] = [];

  const ended: number[] = [];
  const isOwnAt = (other: Thing, at: number) =>
    !isNested &&
    other.name !== ANY &&
    originsOf(other, facts.slice(0, at), turn, deadline, true).some(({ isShown }) => isShown);
  let outside: Thing | undefined;

  for (let at = facts.length - 1, fact; (fact = facts[at]); at--) {
    const { what, from } = fact;
    if (what === 'ended' || what === 'removed') ended.push(at);
    if (!overlap(fact, thing)) {
      const isSibling = fact.kind === thing.kind && MAY_BE_BACKUPS.includes(thing.kind);
      if (what === 'ended' && isSibling && !isNested && !isOwnAt(fact, at)) break;
      continue;
    }
    if (what === 'foreign' && fact.except !== thing.name && !(from && isOwnAt(from, at))) break;
    if (what === 'linked' && holds(fact, thing)) break;
    if (what === 'copied' && from && !holds(thing, from)) {
      const isLost = (end: number, gone = facts[end]) =>
        gone !== undefined && overlap(gone, from) && !isOwnAt(gone, end);
      // A copy of something that has been deleted since is a backup.
      if (ended.some((end) => isLost(end))) break;
    }
    if (outside && holds(outside, fact)) continue;

    const isAround = fact.name !== ANY && holds(fact, thing);
    if (what === 'made' && isAround) return [...origins, { fact, isShown: true }];
    if (what === 'made' || what === 'ensured' || what === 'named') origins.push({ fact, isShown: false });
    if (what === 'ended' && thing.kind !== 'path' && fact.turn !== turn) break;
    if (what === 'removed' && isAround) {
      const remade = origins.findLast((one) => one.fact.what === 'ensured' && one.fact.turn === fact.turn);
      if (remade && holds(fact, remade.fact) && holds(remade.fact, thing)) return [{ ...remade, isShown: true }];
      // In a later turn, the user may have put something there.
      if (fact.turn === turn && thing.kind === 'path') origins.push({ fact, isShown: true });
      outside = fact;
    }
  }
  return origins;
}
