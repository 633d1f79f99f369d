import type { Environment } from '../../system/index.ts';
import type { ActionInputs } from './inputs.ts';
import type { GithubRunner } from './runner.ts';

export const VERDICT_FILE = 'verdict.json';

export interface WorkflowStep {
  readonly env: Environment;
  readonly signal: AbortSignal;
  readonly runner: GithubRunner;
}

/** The options that verifying and proving share. */
export function runOptionsOf({ strict, receipt, anchor }: ActionInputs, { env, signal }: WorkflowStep) {
  return { env, signal, strict, receipt, anchor, outputs: [VERDICT_FILE], unconfined: isThrowaway(env) };
}

/** GitHub discards its own machines after a job. A workflow cannot set this variable. */
export function isThrowaway(env: Environment): boolean {
  return env.RUNNER_ENVIRONMENT === 'github-hosted';
}
