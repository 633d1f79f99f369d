import { type Proof, runProve, summarizeProof } from '../../prove/index.ts';
import { GitError, Repository, UserError } from '../../system/index.ts';
import { proofLines } from '../prove-text.ts';
import { verdictLines } from '../verify-text.ts';
import { changeOfEvent } from './event.ts';
import { onLinesOf } from './head-lines.ts';
import type { ActionInputs } from './inputs.ts';
import { proofAnnotations } from './proof-annotations.ts';
import { proofSummary } from './proof-summary.ts';
import { runOptionsOf, type WorkflowStep } from './step.ts';

/** Proves the change that the workflow's event is about, and reports it. `root` is the spec's. */
export async function proveStep(root: string, inputs: ActionInputs, step: WorkflowStep): Promise<Proof> {
  const { env, signal, runner } = step;
  const repository = await Repository.at(root, env, signal).catch(explainCheckout);
  const { base, head } = await changeOfEvent(repository, env, inputs.base);
  const { proof, receipt } = await runProve(inputs.spec, {
    ...runOptionsOf(inputs, step),
    base,
    budgetMs: inputs.budgetMs,
  }).catch(nameInputs);

  runner.log([
    '',
    ...proofLines(proof, true),
    '',
    ...verdictLines(summarizeProof(proof), proof.exitCode, receipt?.path),
  ]);
  const annotations = proofAnnotations(proof);
  runner.annotateLines(head === undefined ? annotations : await onLinesOf(head, annotations, repository));
  if (receipt?.warning) runner.annotate('warning', receipt.warning);
  runner.summarize(proofSummary(proof));
  return proof;
}

function explainCheckout(error: unknown): never {
  if (!(error instanceof GitError)) throw error;
  const remedy = error.message.includes('dubious ownership')
    ? 'In a container, first run: git config --global --add safe.directory "$GITHUB_WORKSPACE"'
    : 'Install git before actions/checkout, which otherwise downloads the files alone, and give that step fetch-depth: 0';
  throw new UserError(`prove needs the project's git history: ${error.message}. ${remedy}`);
}

/** A workflow has inputs where the command has flags. */
function nameInputs(error: unknown): never {
  throw error instanceof UserError ? new UserError(error.message.replace(/--base\.$/, 'the input base.')) : error;
}
