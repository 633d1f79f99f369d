import type { Lines, RangeResult } from '../../prove/index.ts';
import { pendingFinding, rangeFinding, type UnplacedFinding } from './proof-findings.ts';

interface SharedLines {
  planned: number;
  decided: RangeResult[];
}

/**
 * What is known of the ranges while a proof runs. The engine names a range only by its lines, which several can share,
 * so they are counted: those lines are pending until each has its outcome, and again once one is decided anew.
 */
export class RangeProgress {
  private readonly byLines = new Map<string, SharedLines>();

  plan(ranges: readonly Lines[]): UnplacedFinding[] {
    for (const range of ranges) this.sharing(range).planned++;
    return ranges.map(pendingFinding);
  }

  /** All that now holds for this range's lines. */
  decide(range: RangeResult): UnplacedFinding[] {
    const shared = this.sharing(range);
    shared.decided = shared.decided.length < shared.planned ? [...shared.decided, range] : [range];
    const isPending = shared.decided.length < shared.planned;
    return [...shared.decided.map(rangeFinding), ...(isPending ? [pendingFinding(range)] : [])];
  }

  private sharing({ file, line, endLine }: Lines): SharedLines {
    const key = `${file}:${line}-${endLine}`;
    const shared = this.byLines.get(key) ?? { planned: 0, decided: [] };
    this.byLines.set(key, shared);
    return shared;
  }
}
