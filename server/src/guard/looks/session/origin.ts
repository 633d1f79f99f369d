// Whether a thing is the session's own, going back through what happened to it.
import type { Deadline } from '../finding.ts';
import { ANY, CREATIONS, holds, overlap, type Thing, type What } from './fact.ts';
import type { DatedFact } from './session.ts';

/** Once one of the user's is deleted, one of the session's may be all that is left of it. */
const MAY_BE_BACKUPS: readonly Thing['kind'][] = ['branch', 'volume', 'database'];
const CHANGES: readonly What[] = ['ended', 'removed', 'edited', 'written'];

export interface Origin {
  /** The command that made the thing or a folder around it. If `removed`, it emptied the place earlier in this turn. */
  readonly fact: DatedFact;
  /** The transcript shows that it was not there before. Otherwise only the disk can. */
  readonly isShown: boolean;
  /** What was copied into it since. */
  readonly copies: readonly DatedFact[];
}

/** The facts of a session, oldest first, and the number of its present turn. */
export class History {
  private readonly ownership = new Map<Thing, boolean>();

  constructor(
    private readonly facts: readonly DatedFact[],
    private readonly turn: number,
    private readonly deadline: Deadline,
    /** Up to this fact, the disk shows whether the source of a copy is intact. */
    private readonly shownByDisk: number,
  ) {}

  /** Each way in which the session may have made a thing, latest first, back to where it may have become the user's. */
  originsOf(thing: Thing, before = this.facts.length): Origin[] {
    this.deadline.left();
    const origins: Origin[] = [];
    const [copies, patches]: [DatedFact[], DatedFact[]] = [[], []];
    const changedSince: DatedFact[] = [];
    const add = (fact: DatedFact, isShown: boolean) => {
      const root = holds(fact, thing) ? fact : thing;
      // What comes back after a removal may come from a stash.
      const concerns = fact.what === 'removed' ? overlap : holds;
      if (!patches.some((patch) => concerns(root, patch))) origins.push({ fact, isShown, copies });
      return origins;
    };
    let emptied: Thing | undefined;
    for (let at = before - 1, fact; (fact = this.facts[at]); at--) {
      const { what, from } = fact;
      if (at >= this.shownByDisk && CHANGES.includes(what)) changedSince.push(fact);
      if (this.mayMakeItTheirs(thing, fact, at)) break;
      if (what === 'patched') patches.push(fact);
      if (!overlap(fact, thing) || (emptied && holds(emptied, fact))) continue;
      if (what === 'copied' && from) {
        const isInside = holds(thing, from);
        // A copy of something that has changed since is a backup.
        if (!isInside && changedSince.some((change) => overlap(change, from) && !holds(thing, change))) break;
        copies.push(isInside ? { ...fact, from: thing } : fact);
      }

      const isAround = fact.name !== ANY && holds(fact, thing);
      if (what === 'made' && isAround) return add(fact, true);
      if (CREATIONS.includes(what)) add(fact, false);
      if (what !== 'removed' || !isAround) continue;
      const remade = origins.findLast((one) => one.fact.what === 'ensured' && one.fact.turn === fact.turn)?.fact;
      if (remade && holds(fact, remade) && holds(remade, thing)) return add(remade, true);
      // In a later turn, the user may have put something there.
      if (fact.turn === this.turn) add(fact, true);
      emptied = fact;
    }
    return origins;
  }

  private mayMakeItTheirs(thing: Thing, fact: DatedFact, at: number): boolean {
    const { what, from } = fact;
    if (!overlap(fact, thing))
      return (
        what === 'ended' && fact.kind === thing.kind && MAY_BE_BACKUPS.includes(thing.kind) && !this.wasOwn(fact, at)
      );
    switch (what) {
      case 'foreign':
        return (
          fact.except !== thing.name && !(from && from.name !== ANY && (holds(thing, from) || this.wasOwn(from, at)))
        );
      case 'linked':
        return holds(fact, thing);
      case 'ended':
        // The user has had a turn since, and may have used the name again. Of a path, the disk tells.
        return thing.kind !== 'path' && fact.turn !== this.turn;
      default:
        return false;
    }
  }

  /** `thing` is a part of the fact at `at`, so the answer for it never changes. */
  private wasOwn(thing: Thing, at: number): boolean {
    const isOwn =
      this.ownership.get(thing) ?? (thing.name !== ANY && this.originsOf(thing, at).some(({ isShown }) => isShown));
    this.ownership.set(thing, isOwn);
    return isOwn;
  }
}
