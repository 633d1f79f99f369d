export class OverBudget extends Error {}

/** Counts work, not time, so that a proof gives the same answer on every machine. */
export class Budget {
  constructor(private left: number) {}

  spend(): void {
    if (--this.left < 0) throw new OverBudget();
  }
}
