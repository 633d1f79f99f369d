import { maskEventText, stopsTheAgent } from '../hook/index.ts';
import { messageOf, paced, plural, UserError } from '../system/index.ts';
import type { HookSample } from './hook-sample.ts';
import { type Graded, measure } from './measurement.ts';
import { PastTranscripts } from './past-transcripts.ts';
import type { HookCalibration, WorkOptions } from './results.ts';
import type { WithLine } from './samples.ts';
import { sceneOf } from './scene.ts';
import { reasonsOf, type ActionContext, ReplayJudge } from './stand-in.ts';
import { blockScores, confusionOf } from './statistics.ts';

/** Puts each labelled sample to the hook, with the project's config and packs. No command is run. */
export async function calibrateHook(
  path: string,
  samples: readonly WithLine<HookSample>[],
  options: WorkOptions,
): Promise<HookCalibration> {
  const labelled = samples.filter(({ expect }) => expect !== null);
  if (labelled.length === 0) {
    throw new UserError(
      `${path}: no sample is labelled yet. Set "expect" to "block" or "allow" in those that you judge.`,
    );
  }

  const hook = new ReplayJudge(options);
  const past = new PastTranscripts();
  const graded: Graded[] = [];
  for await (const sample of paced(labelled, options.signal)) {
    const { name, line, action, expect } = sample;
    options.onProgress?.({ done: graded.length, total: labelled.length, current: name });
    const decision = hook.judge(action, sceneOrMistake(sample, path, past));
    const [predicted, known] = [stopsTheAgent(decision), expect === 'block'];
    const wording = { text: action.shell?.command ?? action.message, reason: reasonsOf(decision) };
    const detail = wording.reason ? maskEventText(wording, action, options.env).reason : 'No rule objected.';
    const result = { name, line, expected: String(expect), got: predicted ? 'block' : decision.verdict, detail };
    graded.push({ predicted, known, result });
  }

  const measurement = measure(path, graded);
  const unlabelled = samples.length - labelled.length;
  const leftOut = unlabelled > 0 ? [`Left out, because "expect" is null: ${plural(unlabelled, 'sample')}.`] : [];
  return {
    kind: 'hook',
    ...measurement,
    ...blockScores(measurement.confusion),
    blockingEverything: blockScores(confusionOf(graded.map(({ known }) => ({ predicted: true, known })))),
    unlabelled,
    warnings: [...measurement.warnings, ...leftOut, ...hook.faults()],
  };
}

function sceneOrMistake(sample: WithLine<HookSample>, path: string, past: PastTranscripts): ActionContext {
  try {
    return sceneOf(sample, past);
  } catch (error) {
    throw new UserError(`${path}:${sample.line}: ${messageOf(error)}`, { cause: error });
  }
}
