import { pathBetween } from './change/change.ts';
import { resultOf } from './outcomes/wording.ts';
import type { Plan } from './plan.ts';
import type { ChangedRange } from './ranges/range.ts';
import type { ProveProgress, RangeResult } from './result.ts';

/** Collects the outcomes and reports progress. What leaves here has its paths from the top of the repository. */
export class Findings {
  private readonly results = new Map<ChangedRange, RangeResult>();
  private activity = '';

  constructor(
    private readonly plan: Plan,
    private readonly onProgress: ((progress: ProveProgress) => void) | undefined,
  ) {
    const ranges = plan.ranges.map(({ file, line, endLine }) => this.placed({ file, line, endLine }));
    onProgress?.({ kind: 'planned', top: plan.top, ranges });
  }

  step(activity: string): void {
    this.activity = activity;
    this.onProgress?.({ kind: 'step', step: activity, done: this.results.size, total: this.plan.ranges.length });
  }

  readonly decide = (result: RangeResult, range: ChangedRange): void => {
    this.results.set(range, result);
    this.onProgress?.({ kind: 'decided', range: this.placed(result) });
    this.step(this.activity);
  };

  /** Every outcome. A range that has none by now got no experiment, because a check did not pass. */
  close(): RangeResult[] {
    const { ranges, change, waivers } = this.plan;
    for (const range of ranges.filter((one) => !this.results.has(one))) {
      this.decide(
        resultOf(range, { outcome: 'inconclusive', reason: 'checks', detail: 'the checks must pass first' }),
        range,
      );
    }
    const unread = change.files.flatMap(({ path: file, role, unreadable }): RangeResult[] => {
      const lines = { file, line: 1, endLine: 1 };
      if (role !== 'source' || unreadable === undefined || waivers.excusesLines(lines)) return [];
      return [{ ...lines, outcome: 'inconclusive', reason: 'no_parser', detail: `it cannot be read: ${unreadable}` }];
    });
    // The arms of a conditional expression share its line, and one word is enough where they agree with it.
    const distinct = new Map<string, RangeResult>();
    for (const result of [...ranges.flatMap((range) => this.results.get(range) ?? []), ...unread]) {
      const key = [result.file, result.line, result.endLine, result.outcome].join();
      if (!distinct.has(key)) distinct.set(key, result);
    }
    return this.inOrder([...distinct.values()]);
  }

  inOrder<Found extends { file: string; line: number }>(all: readonly Found[]): Found[] {
    return all
      .map((found) => this.placed(found))
      .sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  }

  private placed<Found extends { file: string }>(found: Found): Found {
    return { ...found, file: pathBetween(this.plan.project.root, found.file, this.plan.top) };
  }
}
