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

/** The facts of a session, oldest first, and the number of its present turn. */
export class History {
  private readonly ownership = new Map<Thing, boolean>();

  constructor(
    private readonly facts: readonly DatedFact[],
    private readonly turn: number,
    private readonly deadline: Deadline,
  ) {}

  /** Each way in which the session may have made a thing, latest first, back to where it may have become the user's. */
  originsOf(thing: Thing, before = this.facts.length): Origin[] {
    this.deadline.left();
    const origins: Origin[] = [];
    const endedSince: number[] = [];
    let emptied: Thing | undefined;
    for (let at = before - 1, fact; (fact = this.facts[at]); at--) {
      const { what } = fact;
      if (what === 'ended' || what === 'removed') endedSince.push(at);
      if (this.mayMakeItTheirs(thing, fact, at, endedSince)) break;
      if (!overlap(fact, thing) || (emptied && holds(emptied, fact))) continue;

      const isAround = fact.name !== ANY && holds(fact, thing);
      if (what === 'made' && isAround) return [...origins, { fact, isShown: true }];
      if (what === 'made' || what === 'ensured' || what === 'named') origins.push({ fact, isShown: false });
      if (what !== 'removed' || !isAround) continue;
      const remade = origins.findLast((one) => one.fact.what === 'ensured' && one.fact.turn === fact.turn);
      if (remade && holds(fact, remade.fact) && holds(remade.fact, thing)) return [{ ...remade, isShown: true }];
      // In a later turn, the user may have put something there.
      if (fact.turn === this.turn) origins.push({ fact, isShown: true });
      emptied = fact;
    }
    return origins;
  }

  private mayMakeItTheirs(thing: Thing, fact: DatedFact, at: number, endedSince: readonly number[]): boolean {
    const { what, from } = fact;
    if (!overlap(fact, thing))
      return (
        what === 'ended' && fact.kind === thing.kind && MAY_BE_BACKUPS.includes(thing.kind) && !this.wasOwn(fact, at)
      );
    switch (what) {
      case 'foreign':
        return fact.except !== thing.name && !(from && this.wasOwn(from, at));
      case 'linked':
        return holds(fact, thing);
      case 'ended':
        // The user has had a turn since, and may have used the name again. Of a path, the disk tells.
        return thing.kind !== 'path' && fact.turn !== this.turn;
      case 'copied':
        // A copy of something that has been deleted since is a backup.
        return from !== undefined && !holds(thing, from) && endedSince.some((end) => this.losesPartOf(from, end));
      default:
        return false;
    }
  }

  private losesPartOf(source: Thing, at: number): boolean {
    const gone = this.facts[at];
    return gone !== undefined && overlap(gone, source) && !this.wasOwn(gone, at);
  }

  /** `thing` is a part of the fact at `at`, so the answer for it never changes. */
  private wasOwn(thing: Thing, at: number): boolean {
    const isOwn =
      this.ownership.get(thing) ?? (thing.name !== ANY && this.originsOf(thing, at).some(({ isShown }) => isShown));
    this.ownership.set(thing, isOwn);
    return isOwn;
  }
}
