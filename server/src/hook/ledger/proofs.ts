// What `truthgate prove` has said of the work. No other check can tell whether the tests notice a change.
import type { Packs } from '../../packs/index.ts';
import { cameAfterEdit, type ChangedFile, type Work } from './changes.ts';
import { onlyTidies } from './ignored-edits.ts';
import type { ProofResult, Run } from './step.ts';

export interface StandingProof {
  readonly run: Run;
  readonly proof: ProofResult;
  /** A file that was edited after it. */
  readonly editedSince?: ChangedFile;
}

/** The last verdict of `prove` on the work's edits. Only a later verdict replaces it. */
export function standingProof(work: Work, packs: Packs): StandingProof | undefined {
  const { runs, changes } = work;
  const verdicts = runs.flatMap((run, index) => {
    const proof = run.purpose().kind === 'gate' ? run.outcome().proof : undefined;
    return proof && (changes.length === 0 || cameAfterEdit(run, work)) ? { run, proof, index } : [];
  });
  // On the default branch, a commit leaves `prove` nothing to look at.
  const missesWork = ({ proof, index }: (typeof verdicts)[number]) =>
    proof.passed && proof.isEmpty && runs.slice(index).some((run) => run.delivery?.()?.action === 'commit');
  const last = verdicts.find((verdict) => !missesWork(verdict));
  // What it found may have been taken back.
  if (!last || (changes.length === 0 && last.index >= work.runsSinceDiscard)) return undefined;
  const editedSince = changes.find(({ edits }) =>
    edits.some(({ laterRuns, step }) => laterRuns <= last.index && !onlyTidies(step, packs)),
  );
  return { run: last.run, proof: last.proof, editedSince };
}
