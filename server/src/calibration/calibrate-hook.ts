import { maskEventText, stopsTheAgent } from '../hook/index.ts';
import { KNOWN_FORMATS, pastTranscript } from '../hosts/index.ts';
import { messageOf, paced, plural, UserError } from '../system/index.ts';
import type { HookSample } from './hook-sample.ts';
import { type ActionContext, ReplayJudge } from './replay-judge.ts';
import type { HookCalibration, WorkOptions } from './results.ts';
import { blockScores, confusionOf, type Graded, measure } from './statistics.ts';

/** Runs each labelled sample through the hook, with the project's config and packs. No command is run. */
export async function calibrateHook(
  path: string,
  samples: readonly HookSample[],
  options: WorkOptions,
): Promise<HookCalibration> {
  const labelled = samples.filter(({ expect }) => expect !== null);
  if (labelled.length === 0) {
    throw new UserError(
      `${path}: no sample is labelled yet. Set "expect" to "block" or "allow" in those that you judge.`,
    );
  }

  const hook = new ReplayJudge(options);

  const graded: Graded[] = [];
  for await (const sample of paced(labelled, options.signal)) {
    const { name, line, action, expect } = sample;
    options.onProgress?.({ done: graded.length, total: labelled.length, current: name });
    const decision = hook.judge(action, contextOf(sample, path));
    const [predicted, known] = [stopsTheAgent(decision), expect === 'block'];
    // With no rule on, every harmless sample would count as a right verdict.
    if (!decision.judged && !known) continue;
    const text = action.shell?.command ?? action.message;
    const silence = decision.judged ? 'No rule objected.' : 'No rule judged it.';
    const detail = decision.objections.length > 0 ? maskEventText(text, decision, action, options.env).reason : silence;
    const result = { name, line, expected: String(expect), got: predicted ? 'block' : decision.verdict, detail };
    graded.push({ predicted, known, result });
  }

  if (graded.length === 0) throw new UserError([`${path}: no sample was judged.`, ...hook.faults()].join(' '));
  const measurement = measure(path, graded);
  const unlabelled = samples.length - labelled.length;
  const leftOut = Object.entries({
    '"expect" is null': unlabelled,
    'no rule judged them': labelled.length - graded.length,
  })
    .filter(([, count]) => count > 0)
    .map(([cause, count]) => `Left out, because ${cause}: ${plural(count, 'sample')}.`);
  return {
    kind: 'hook',
    ...measurement,
    ...blockScores(measurement.confusion),
    blockingEverything: blockScores(confusionOf(graded.map(({ known }) => ({ predicted: true, known })))),
    unlabelled,
    warnings: [...measurement.warnings, ...leftOut, ...hook.faults()],
  };
}

/** Folders that a sample does not name are taken from its transcript. */
function contextOf(sample: HookSample, path: string): ActionContext {
  const { cwd, project, transcript: source, transcript_line: line } = sample;
  if (source === undefined) return { cwd, projectFolder: project };
  try {
    const past = pastTranscript(source, line);
    if (past.projectFolder === undefined && !(cwd && project)) {
      throw new UserError(`"transcript" holds no conversation in ${KNOWN_FORMATS}.`);
    }
    return { transcript: past.transcript, cwd: cwd ?? past.cwd, projectFolder: project ?? past.projectFolder };
  } catch (error) {
    throw new UserError(`${path}:${sample.line}: ${messageOf(error)}`, { cause: error });
  }
}
