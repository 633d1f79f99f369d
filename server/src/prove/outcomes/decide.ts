// Gives each range its outcome, a few from every file at a time, so that a short budget is spread over all files.
import { inTurns } from '../../system/index.ts';
import type { World } from '../change/worlds.ts';
import type { Experiments } from '../experiments/experiments.ts';
import type { ChangedRange } from '../ranges/range.ts';
import type { RangeResult } from '../result.ts';
import { Attempts, breakIn } from './breaking.ts';
import { Undoer, type Undoing } from './undoing.ts';
import { findingOfBreaking, findingOfUndoing, resultOf } from './wording.ts';

interface DecideOptions {
  readonly baseSource: World;
  readonly experiments: Experiments;
  readonly budgetMs: number;
  readonly onDecided: (result: RangeResult, range: ChangedRange) => void;
}

/** Many share their runs. Where the budget may run out, few are taken, so that those at least are finished. */
const RANGES_AT_ONCE = { many: 24, few: 6 };
/** With fewer runs of the whole checks in the budget, every range gets its related tests before any gets those. */
const FEW_RUNS = 20;
const MOST_RESTARTS = 3;

export async function decideRanges(ranges: readonly ChangedRange[], options: DecideOptions): Promise<void> {
  const { countFlaky } = options.experiments;
  // A test that turns out to be flaky voids its catches. Starting again costs little, since no run is made twice.
  for (let restarts = 0, flaky = -1; flaky < countFlaky() && restarts <= MOST_RESTARTS; restarts++) {
    flaky = countFlaky();
    await decideOnce(ranges, options);
  }
}

async function decideOnce(ranges: readonly ChangedRange[], options: DecideOptions): Promise<void> {
  const { baseSource, experiments, budgetMs, onDecided } = options;
  const { tiers, whole } = experiments;
  const undoer = new Undoer(ranges, baseSource, experiments);
  const undoings = new Map<ChangedRange, Undoing>();
  const open = new Set(ranges.map((range) => new Attempts(range)));
  const close = (attempts: Attempts, finding: Parameters<typeof resultOf>[1] | undefined) => {
    if (finding && open.delete(attempts)) onDecided(resultOf(attempts.range, finding), attempts.range);
  };

  const undo = async (chunk: readonly Attempts[]) => {
    const undone = chunk.filter(({ range }) => !range.isNew || !range.mutants);
    for (const [range, undoing] of await undoer.ofEach(undone.map(({ range }) => range))) undoings.set(range, undoing);
    for (const attempts of undone)
      close(attempts, findingOfUndoing(attempts.range, undoings.get(attempts.range) ?? { state: 'invalid' }));
  };
  const report = async () => {
    for (const attempts of open) {
      const { range, result } = attempts;
      if (!result) continue;
      // A new function that the checks do not need is a part of a refactoring.
      const isUnneeded = range.isNew && result.state === 'caught' && (await undoer.ofChange()).trial.state === 'passed';
      close(
        attempts,
        findingOfBreaking(range, result, undoings.get(range) ?? { state: isUnneeded ? 'passes' : 'part' }),
      );
    }
  };

  const wholeMs = whole.suites.reduce((sum, { judge }) => sum + judge.durationMs, 0);
  const passes = wholeMs * FEW_RUNS > budgetMs ? tiers.map((tier) => [tier]) : [tiers];
  const size = wholeMs * ranges.length > budgetMs ? RANGES_AT_ONCE.few : RANGES_AT_ONCE.many;
  for (const pass of passes) {
    for (const chunk of chunksOf([...open], size)) {
      if (pass === passes[0]) await undo(chunk);
      for (const tier of pass)
        await breakIn(
          tier,
          chunk.filter((one) => open.has(one)),
          report,
        );
    }
  }
}

/** The first function of each file, then the second of each, and so on. */
function chunksOf(all: readonly Attempts[], size: number): Attempts[][] {
  const functionsByFile = new Map<string, Attempts[][]>();
  for (const attempts of all) {
    const { file, function: name } = attempts.range;
    const functions = functionsByFile.get(file) ?? [];
    const last = functions.at(-1);
    if (name !== undefined && last?.[0]?.range.function === name) last.push(attempts);
    else functions.push([attempts]);
    functionsByFile.set(file, functions);
  }
  const ordered = inTurns([...functionsByFile.values()]).flat();
  return Array.from({ length: Math.ceil(ordered.length / size) }, (_, index) =>
    ordered.slice(index * size, (index + 1) * size),
  );
}
