import type { Environment } from '../../../system/folders.ts';
import { asString } from '../../../system/json.ts';
import { quote } from '../../../system/text.ts';
import { type CommandEvaluation, evaluateCommand } from '../../checks/command.ts';
import type { Control } from '../../result.ts';
import type { Stage } from '../../worlds/stage.ts';
import type { Changes } from '../../worlds/world.ts';
import { findDoubt, secretReadBy } from './doubts.ts';
import { excerptFor } from './excerpt.ts';
import { withAncestors } from './roles.ts';
import type { Subject } from './subject.ts';
import { BROKEN_WORLDS, harnessBroken, type WorldBuilder } from './worlds.ts';

/** A command that is slow to fail is given this long, however quickly it passed. */
const LEAST_PATIENCE_MS = 20_000;
const PATIENCE_FACTOR = 3;

export interface Bench {
  readonly stage: Stage;
  readonly realEnv: Environment;
  /** Aborts on the user's cancel, and when the time budget is used up. */
  readonly signal: AbortSignal;
}

/** One step of a trial. It gives the verdict, or undefined to go on to the next. */
export type Round = (trial: Trial, bench: Bench) => Promise<Control | undefined>;

/** The last round always gives a verdict. */
export const ROUNDS: readonly Round[] = [
  (trial, bench) => trial.tryExcerpt(bench),
  (trial, bench) => trial.tryIntact(bench),
  ...BROKEN_WORLDS.map(
    (build): Round =>
      (trial, bench) =>
        trial.tryBroken(build, bench),
  ),
  (trial, bench) => trial.conclude(bench),
];

/** The way of one command through the worlds. */
export class Trial {
  private patienceMs = Infinity;
  private output = '';
  private timedOutWhen: string | undefined;

  constructor(
    private readonly subject: Subject,
    private readonly onStep: (step: string) => void,
  ) {}

  async tryExcerpt(bench: Bench): Promise<Control | undefined> {
    const excerpt = excerptFor(this.subject);
    if (!excerpt) return undefined;
    const { state } = await this.runIn(excerpt.intact, 'in an excerpt of the project', bench);
    if (state !== 'verified') return undefined;
    for (const world of excerpt.broken) {
      const control = await this.tryBroken(() => world, bench);
      if (control) return control;
    }
    return undefined;
  }

  async tryIntact(bench: Bench): Promise<Control | undefined> {
    const { state, detail, evidence, durationMs } = await this.runIn(new Map(), 'in an intact copy', bench);
    this.patienceMs = Math.max(LEAST_PATIENCE_MS, PATIENCE_FACTOR * durationMs);
    if (state === 'verified') return undefined;
    const secret = secretReadBy(this.subject);
    const lastWords = asString(evidence.stderr_tail)?.trim().split('\n').at(-1);
    const cause =
      secret === undefined ? lastWords && quote(lastWords, 160) : `no world holds the secret path ${quote(secret)}`;
    return inconclusive(
      'intact_copy',
      `it does not pass in an intact copy of the project (${detail})${cause ? `: ${cause}` : ''}`,
    );
  }

  async tryBroken(build: WorldBuilder, bench: Bench): Promise<Control | undefined> {
    const world = build(this.subject);
    if (!world || world.changes.size === 0) return undefined;
    const { state, timedOut } = await this.runIn(world.changes, `when ${world.when}`, bench);
    if (timedOut) this.timedOutWhen = world.when;
    if (timedOut || state === 'verified') return undefined;
    return { outcome: 'caught', strategy: world.strategy, detail: `it fails when ${world.when}`, mutatedState: state };
  }

  async conclude(bench: Bench): Promise<Control> {
    if (this.timedOutWhen) return inconclusive('every_world', `it does not end when ${this.timedOutWhen}`);
    const { realEnv, stage, signal } = bench;
    const doubt = await findDoubt(this.subject, { realEnv, worldEnv: stage.env, output: this.output, signal });
    if (doubt) return inconclusive('every_world', doubt);

    const passes = 'it passes with the source corrupted, removed and salted';
    const world = harnessBroken(this.subject);
    const last = world && (await this.runIn(world.changes, `when ${world.when}`, bench));
    if (world && last && last.state !== 'verified') {
      const detail = `${passes}, and fails only when ${world.when}`;
      return { outcome: 'weak', strategy: world.strategy, detail, mutatedState: last.state };
    }
    const detail = world ? `${passes}, and even when ${world.when}` : passes;
    return { outcome: 'survived', strategy: 'every_world', detail, mutatedState: 'verified' };
  }

  private async runIn(
    changes: Changes,
    where: string,
    { stage, signal }: Bench,
  ): Promise<CommandEvaluation & { durationMs: number }> {
    const { check, roles, survey } = this.subject;
    this.onStep(`control, ${where}`);
    const readsDependency = [...roles.named]
      .flatMap(withAncestors)
      .some((path) => survey.entries.get(path) === 'dependency');
    await stage.become(changes, !roles.onlyReads || readsDependency, signal);
    if (!roles.onlyReads) stage.expectWrites();

    const timeoutMs = Math.min(check.timeoutSeconds * 1000, this.patienceMs);
    const start = performance.now();
    const evaluation = await evaluateCommand(check, {
      root: stage.root,
      env: stage.env,
      signal,
      timeoutMs,
      leaveNothing: true,
    });
    this.output += [evaluation.evidence.stdout_tail, evaluation.evidence.stderr_tail].map(asString).join('\n');
    return { ...evaluation, durationMs: performance.now() - start };
  }
}

export function inconclusive(strategy: string, detail: string): Control {
  return { outcome: 'inconclusive', strategy, detail };
}
