import { dirname } from 'node:path';
import { readFileState } from '../../gate/index.ts';
import { budgetMsOf, type Proof, type ProveProgress, runProve, summarizeProof } from '../../prove/index.ts';
import { printable, quote, realPlace, Repository } from '../../system/index.ts';
import type { FailedCheck, ProofReport, ProveStep } from '../protocol.ts';
import type { Job } from './handler.ts';
import { findingsOf } from './proof-findings.ts';
import { ProvedFiles } from './proved-files.ts';
import { RangeProgress } from './range-progress.ts';
import { outputTailOf } from './verify.ts';

const ON_BASE = {
  passes: ' It passes on the base, so the change broke it.',
  fails: ' It does not pass on the base either.',
  unknown: ' Whether it passes on the base is not known.',
};

export const proveChange: Job<'truthgate/prove'> = async ({ path, folder, unconfined, base, budget }, context) => {
  const { env, signal } = context;
  const options = { env, signal, unconfined, base, budgetMs: budget === undefined ? undefined : budgetMsOf(budget) };
  const repository = await Repository.at(dirname(realPlace(path)), env, signal).catch(async (error: unknown) => {
    // The engine meets the same fault before it runs anything, and says what to do about it.
    await runProve(path, options);
    throw error;
  });
  context.onProgress({ kind: 'began', ...(await readFileState(repository.top, folder, context)) });

  return repository.withWorkingTree(async (tree, treeEnv) => {
    const files = new ProvedFiles({ repository, tree, env: treeEnv }, path, folder);
    const ranges = new RangeProgress();
    // Reading a file takes a while, and the steps must keep their order.
    let reported = Promise.resolve();
    const onProgress = (progress: ProveProgress) => {
      reported = reported.then(() => stepOf(progress, ranges, files)).then(context.onProgress);
      reported.catch(() => undefined);
    };
    const { proof, receipt } = await runProve(path, { ...options, onProgress });
    await reported;
    const notes = [...proof.notes, ...(receipt?.warning ? [receipt.warning] : [])];
    return { ...reportOf({ ...proof, notes }), ...(await files.place(findingsOf(proof))) };
  });
};

async function stepOf(progress: ProveProgress, ranges: RangeProgress, files: ProvedFiles): Promise<ProveStep> {
  switch (progress.kind) {
    case 'step':
      return { kind: 'step', done: progress.done, total: progress.total, current: printable(progress.step) };
    case 'planned':
      return { kind: 'found', ...(await files.place(ranges.plan(progress.ranges))) };
    case 'decided':
      return { kind: 'found', ...(await files.place(ranges.decide(progress.range))) };
  }
}

function reportOf(proof: Proof): Omit<ProofReport, 'findings' | 'texts'> {
  return {
    exitCode: proof.exitCode,
    summary: summarizeProof(proof),
    base: printable(`${proof.baseName} (${proof.base.slice(0, 10)})`),
    failedChecks: proof.checks.filter(({ verdict }) => verdict !== 'verified').map(failedCheck),
    notes: proof.notes.map(printable),
    needsConsent: proof.needsConsent,
  };
}

function failedCheck({ name, verdict, detail, evaluation, onBase }: Proof['checks'][number]): FailedCheck {
  return {
    summary: `The check ${quote(name)} ${verdict === 'failed' ? 'failed' : 'could not run'}.${onBase ? ON_BASE[onBase] : ''}`,
    detail: printable(detail),
    outputTail: outputTailOf(evaluation),
  };
}
