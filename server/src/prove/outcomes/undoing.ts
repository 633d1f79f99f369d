// What the checks say when a range is undone. It starts with all of the change, and narrows only what they notice.
import { lazy } from '../../system/index.ts';
import type { World } from '../change/worlds.ts';
import type { Experiments } from '../experiments/experiments.ts';
import type { Failure, Trial, Undecided } from '../experiments/suite.ts';
import type { ChangedRange, Patch } from '../ranges/range.ts';

/**
 * - `caught`: a check fails without this range.
 * - `part`: it cannot be undone by itself, and a check fails without the code around it.
 * - `passes`: the checks do not need it.
 * - `invalid`: without it the code does not build or load.
 */
export type Undoing =
  { readonly state: 'caught'; readonly by: Failure } | { readonly state: 'part' | 'passes' | 'invalid' } | Undecided;

export class Undoer {
  constructor(
    private readonly all: readonly ChangedRange[],
    private readonly baseSource: World,
    private readonly experiments: Experiments,
  ) {}

  /** With all of the source undone, and the first tier that does not pass then. */
  readonly ofChange = lazy(async () => {
    const { tiers, whole } = this.experiments;
    for (const tier of tiers) {
      const trial = await tier.tryWorld(this.baseSource);
      if (trial.state !== 'passed') return { tier, trial };
    }
    return { tier: whole, trial: { state: 'passed' } as Trial };
  });

  async ofEach(ranges: readonly ChangedRange[]): Promise<Map<ChangedRange, Undoing>> {
    if (ranges.length === 0) return new Map();
    const { tier, trial: ofChange } = await this.ofChange();
    const functionsOf = (some: readonly ChangedRange[]) => [
      ...new Set(some.flatMap((range) => range.undoFunction ?? [])),
    ];
    const isAllOfChange =
      functionsOf(this.all).length === 1 && this.all.every(({ isNew, undoFunction }) => !isNew && undoFunction);
    const isDone =
      ofChange.state === 'passed' || ofChange.state === 'undecided' || (isAllOfChange && isCatch(ofChange));
    const ofFunctions = isDone ? new Map<Patch, Trial>() : await tier.tryEach(functionsOf(ranges), 'caught');
    const ofFunction = ({ undoFunction }: ChangedRange) => (undoFunction && ofFunctions.get(undoFunction)) ?? ofChange;

    const isAlone = (range: ChangedRange) =>
      range.undoFunction !== undefined &&
      !this.all.some((other) => other !== range && other.undoFunction === range.undoFunction);
    const isOpen = (range: ChangedRange) =>
      ['failed', 'invalid'].includes(ofFunction(range).state) && !(isAlone(range) && isCatch(ofFunction(range)));
    const ofRanges = await tier.tryEach(
      ranges.filter(isOpen).flatMap(({ undo }) => undo ?? []),
      'caught',
    );

    const undoingOf = (range: ChangedRange): Undoing => {
      const around = ofFunction(range);
      const own = isOpen(range) ? range.undo && ofRanges.get(range.undo) : around;
      if (own?.state === 'undecided') return own;
      if (own?.state === 'passed') return { state: 'passes' };
      if (own && isCatch(own)) return { state: 'caught', by: own };
      return { state: around.state === 'failed' || ofChange.state === 'failed' ? 'part' : 'invalid' };
    };
    return new Map(ranges.map((range) => [range, undoingOf(range)]));
  }
}

/** Old code that calls what is gone fails for that, and not for what it does. */
function isCatch(trial: Trial): trial is Failure {
  return trial.state === 'failed' && trial.reading.ending !== 'missing';
}
