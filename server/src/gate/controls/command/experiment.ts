import { listOf, quote } from '../../../system/index.ts';
import { isCode, withAncestors } from '../../../tools/index.ts';
import { subshellOf, withScript } from '../../checks/script.ts';
import { type Confinement, type Control, inconclusive } from '../../result.ts';
import type { CommandCheck } from '../../spec/check.ts';
import type { Changes, Stage } from '../../worlds/world.ts';
import type { CheckAnalysis } from './analysis.ts';
import { findDoubt, findSkipInSandbox } from './doubts.ts';
import { findNoticed, namedIn } from './noticed.ts';
import { partialWorldsFor } from './partial-worlds.ts';
import { causeOf, findSandboxError, runInWorld, type WorldRun } from './run-in-world.ts';
import { findLinkToRealProject } from './unconfined.ts';
import {
  BROKEN_WORLDS,
  generatedRemoved,
  HARNESS_WORLDS,
  ignoreFileWorlds,
  salted,
  type World,
  type WorldBuilder,
} from './worlds.ts';

/** A command that is slow to fail is given this long, however quickly it passed. */
const LEAST_TIME_LIMIT_MS = 20_000;
const TIME_LIMIT_FACTOR = 3;
const NO_CHANGES: Changes = new Map();

export interface ExperimentOptions {
  readonly stage: Stage;
  readonly confinement: Confinement;
  /** The command checks that come before this one in the spec, and that may run again. */
  readonly earlier: readonly CommandCheck[];
  /** What the check printed when it ran for real, if that was kept. */
  readonly output: string | undefined;
  /** Aborts on the user's cancel, and when the time budget is used up. */
  readonly signal: AbortSignal;
  readonly onStep: (step: string) => void;
}

/** One step of an experiment. It gives the verdict, or undefined to go on to the next. */
export type Round = (experiment: Experiment) => Promise<Control | undefined>;

/** The last round always gives a verdict. */
export const ROUNDS: readonly Round[] = [
  (experiment) => experiment.tryPartialWorlds(),
  (experiment) => experiment.tryIntact(),
  ...BROKEN_WORLDS.map(
    (build): Round =>
      (experiment) =>
        experiment.tryBroken(build),
  ),
  (experiment) => experiment.conclude(),
];

/** Runs one command in each world until there is a verdict. */
export class Experiment {
  private intact = { output: '', durationMs: 0 };
  private timeLimitMs = Infinity;
  /** Why some world gave no answer. */
  private doubt: string | undefined;

  constructor(
    private readonly analysis: CheckAnalysis,
    private readonly options: ExperimentOptions,
  ) {}

  async tryPartialWorlds(): Promise<Control | undefined> {
    const partial = partialWorldsFor(this.analysis, this.options.stage.isCopy);
    if (!partial) return undefined;
    const run = await this.runIn(partial.intact, 'in the intact project');
    if (run.state !== 'verified') return undefined;
    this.intact = run;
    for (const world of partial.broken) {
      const control = await this.tryBroken(() => world, partial.intact);
      if (control) return control;
    }
    return undefined;
  }

  async tryIntact(): Promise<Control | undefined> {
    const run = await this.runIn(NO_CHANGES, 'in the intact project');
    if (run.state !== 'verified' && this.options.stage.complete()) return this.tryIntact();
    this.intact = run;
    this.timeLimitMs = Math.max(LEAST_TIME_LIMIT_MS, TIME_LIMIT_FACTOR * run.durationMs);
    if (run.state === 'verified') return undefined;
    const where = this.isConfined ? 'a sandbox, which has no network and no service' : 'a copy';
    return inconclusive('intact_copy', `it does not pass with the project intact in ${where} (${causeOf(run)})`);
  }

  async tryBroken(build: WorldBuilder, base = NO_CHANGES): Promise<Control | undefined> {
    const world = build(this.analysis);
    const run = await this.failureIn(world, base);
    if (!world || !run) return undefined;
    const noticed = await this.noticedIn(world, run, base);
    const other =
      noticed !== undefined && isCode(noticed, this.analysis.project.packs)
        ? undefined
        : await this.tryWithoutIgnoreFile();
    return other ?? caught(world, run, noticed);
  }

  async conclude(): Promise<Control> {
    const { analysis } = this;
    const { stage, confinement, signal } = this.options;
    if (this.doubt) return inconclusive('every_world', this.doubt);
    const link = this.isConfined ? undefined : await findLinkToRealProject(analysis, stage, this.intact.output, signal);
    if (link) return inconclusive('every_world', `it may see the real project, and not the copy: ${link}`);
    if (analysis.missing.length > 0 && (await this.failureIn(salted(analysis, [])))) {
      const paths = listOf(analysis.missing.map((path) => quote(path)));
      const detail = `it searches ${paths}, which ${analysis.missing.length === 1 ? 'does' : 'do'} not exist`;
      return { outcome: 'survived', strategy: 'missing_path', detail, mutatedState: 'verified' };
    }
    const skip = this.isConfined ? findSkipInSandbox(this.options.output ?? '', this.intact.output) : undefined;
    if (skip)
      return inconclusive('every_world', `it seems to do less in the sandbox, where it prints ${quote(skip.trim())}`);
    const doubt = findDoubt(analysis, stage.env);
    if (doubt) return inconclusive('every_world', doubt);

    const passes = 'it passes with the source corrupted and salted';
    // That may run the earlier checks too, which need not only read.
    const generated = confinement === 'read-only' ? undefined : await this.tryGenerated(passes);
    if (generated) return generated;
    for (const world of HARNESS_WORLDS.flatMap((build) => build(analysis) ?? [])) {
      const { state } = await this.runIn(world.changes, `when ${world.when}`);
      if (state === 'verified') continue;
      const empty =
        analysis.emptyHelper === undefined ? '' : `; ${quote(analysis.emptyHelper)}, which it loads, is empty`;
      const detail = `${passes}, and fails only when ${world.when}${empty}`;
      return { outcome: 'weak', strategy: world.strategy, detail, mutatedState: state };
    }
    const even = analysis.roles.hasHarness ? ', and even when its own tests, scripts and manifests are broken' : '';
    const detail = `it passes with the source corrupted, removed and salted${even}`;
    return { outcome: 'survived', strategy: 'every_world', detail, mutatedState: 'verified' };
  }

  private get isConfined(): boolean {
    return this.options.confinement !== 'unconfined' && this.options.confinement !== 'read-only';
  }

  /** A formatter that is told to ignore all of the code can still object to the README. */
  private async tryWithoutIgnoreFile(): Promise<Control | undefined> {
    const worlds = ignoreFileWorlds(this.analysis);
    if (!worlds) return undefined;
    const { obeyed, lifted, ignoreFile } = worlds;
    const run = await this.failureIn(obeyed);
    if (run) return caught(obeyed, run, await this.noticedIn(obeyed, run));
    const output = (await this.failureIn(lifted))?.output ?? '';
    const hidden = namedIn({ output, intactOutput: '' }, [...obeyed.changes.keys()], this.analysis);
    if (hidden === undefined) return undefined;
    const detail = `it passes with all of the code corrupted, since ${quote(ignoreFile)} hides that, as it does ${quote(hidden)}`;
    return { outcome: 'weak', strategy: 'source_ignored', detail, mutatedState: 'verified' };
  }

  /** A check of a build follows the source only if something builds it first. */
  private async tryGenerated(passes: string): Promise<Control | undefined> {
    const world = generatedRemoved(this.analysis);
    const run = await this.failureIn(world);
    if (!world || !run) return undefined;
    const noticed = await this.noticedIn(world, run);
    const name = noticed === undefined ? 'what git ignores' : quote(noticed);
    const found = { strategy: world.strategy, mutatedState: run.state, noticed };

    const checks = [...this.options.earlier, this.analysis.check];
    const inOrder = withScript(
      this.analysis.check,
      checks.map((check) => subshellOf(check)).join('\n'),
      checks.reduce((sum, { timeoutSeconds }) => sum + timeoutSeconds, 0),
    );
    const changes = new Map(
      [...world.changes].filter(([path]) => noticed === undefined || withAncestors(path).includes(noticed)),
    );
    const rebuilt = checks.length > 1 && (await this.runIn(changes, 'after the checks before it', inOrder));
    if (rebuilt && rebuilt.state === 'verified') {
      return { ...found, outcome: 'caught', detail: `it fails without ${name}, which an earlier check builds` };
    }
    const detail = `${passes}, and fails only without ${name}, which git ignores and no check builds`;
    return { ...found, outcome: 'weak', detail };
  }

  /** The run, if the command fails in that world and the world is the cause. */
  private async failureIn(world: World | undefined, base = NO_CHANGES): Promise<WorldRun | undefined> {
    if (!world || world.changes.size === 0) return undefined;
    if (world.needsSandbox && this.options.confinement === 'unconfined') {
      this.doubt = `it may fail when ${world.when}, which is tried only in a sandbox`;
      return undefined;
    }
    const run = await this.runIn(new Map([...base, ...world.changes]), `when ${world.when}`);
    if (run.state === 'verified') return undefined;
    const error = findSandboxError(run.output, this.intact.output);
    if (run.timedOut) this.doubt = `it does not end when ${world.when}`;
    else if (error === undefined) return run;
    else this.doubt = `it fails when ${world.when}, but with ${quote(error)}, which the sandbox may have caused`;
    return undefined;
  }

  private noticedIn({ changes }: World, { output }: WorldRun, base = NO_CHANGES): Promise<string | undefined> {
    return findNoticed(this.analysis, {
      changes,
      output,
      intactOutput: this.intact.output,
      intactMs: this.intact.durationMs,
      failsWith: async (some) => {
        const run = await this.runIn(new Map([...base, ...some]), 'to find the file that it noticed');
        return run.state !== 'verified' && !run.timedOut;
      },
    });
  }

  private runIn(changes: Changes, where: string, check?: CommandCheck): Promise<WorldRun> {
    const { stage, signal, onStep } = this.options;
    onStep(where);
    return runInWorld(this.analysis, changes, {
      stage,
      signal,
      check,
      timeLimitMs: check ? Infinity : this.timeLimitMs,
    });
  }
}

function caught({ strategy, when }: World, { state }: WorldRun, noticed: string | undefined): Control {
  const name =
    noticed === undefined || when.startsWith(`${quote(noticed)} is`) ? '' : `, and noticed ${quote(noticed)}`;
  return { outcome: 'caught', strategy, detail: `it fails when ${when}${name}`, mutatedState: state, noticed };
}
