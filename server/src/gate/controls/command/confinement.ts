import { loadPacks } from '../../../packs/index.ts';
import { type Environment, findSandbox, lazy, type Sandbox } from '../../../system/index.ts';
import { CopyStage } from '../../worlds/copy-stage.ts';
import type { ProjectListing } from '../../worlds/listing.ts';
import { OverlayStage } from '../../worlds/overlay-stage.ts';
import type { Stage } from '../../worlds/world.ts';
import type { CheckAnalysis } from './analysis.ts';
import { isKnownToOnlyRead, whyNotRepeated } from './unconfined.ts';

/** How this machine runs a command again without harm to the project. */
export interface Confiner {
  readonly sandbox: Sandbox | undefined;
  readonly newStage: () => Stage;
  /** Undefined for a command that may run again. */
  readonly refusalOf: (
    analysis: CheckAnalysis,
  ) => { readonly detail: string; readonly needsConsent?: true } | undefined;
}

export async function findConfiner(
  project: ProjectListing,
  { env, unconfined, signal }: { env: Environment; unconfined?: boolean; signal?: AbortSignal },
): Promise<Confiner> {
  const found = await findSandbox(env, signal);
  const sandbox = 'problem' in found ? undefined : found;
  const guardPacks = lazy(() => loadPacks({ env, projectFolder: project.root }));
  return {
    sandbox,
    newStage: () =>
      sandbox?.hasOverlays ? new OverlayStage(project, env, sandbox) : new CopyStage(project, env, sandbox),
    refusalOf(analysis) {
      if (!('problem' in found) || isKnownToOnlyRead(analysis)) return undefined;
      if (!unconfined) return { detail: withoutSandbox(found.problem), needsConsent: true };
      const reason = whyNotRepeated(analysis, guardPacks());
      return reason === undefined ? undefined : { detail: `it is not run again without a sandbox, since ${reason}` };
    },
  };
}

function withoutSandbox(problem: string): string {
  const remedy =
    process.platform === 'linux'
      ? 'Install bubblewrap 0.11 or util-linux 2.35 or later and allow user namespaces'
      : 'Run it on Linux, as in WSL 2';
  return `there is no sandbox to run it in (${problem}). ${remedy}, or consent to a plain copy with --unconfined`;
}
