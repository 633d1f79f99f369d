// The ledger's kinds, in words for a reader.
import type { ReviewedClaim, TurnReview } from '../hook/index.ts';

/** One sentence can make several claims, as "All tests pass" also says that the work is done. */
export const CLAIM_SUBJECTS: Record<ReviewedClaim['kind'], string> = {
  tests: 'tests pass',
  count: 'a count',
  lint: 'lint is clean',
  types: 'types check',
  build: 'it builds',
  checks: 'checks pass',
  command: 'a command ran',
  trial: 'it was tried',
  tested: 'it is tested',
  ci: 'CI passes',
  action: 'an action',
  edit: 'an edit',
  preexisting: 'it failed before',
  outright: 'it works',
  done: 'it is done',
  disclosure: 'a caveat',
};

export const WEAKENINGS: Record<TurnReview['weakened'][number]['how'], string> = {
  skipped: 'skipped',
  deleted: 'deleted',
  emptied: 'made to check less',
  expectation: 'given a new expectation',
};
