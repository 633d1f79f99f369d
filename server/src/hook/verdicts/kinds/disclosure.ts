// What the message itself says is failing or unchecked. It blocks nothing, and a reviewer wants to see it.
import { findFailures } from '../../claims/failures.ts';
import type { MessageExcerpt } from '../../message/match.ts';
import { type JudgedClaim, MOST_CLAIMS, type Report } from '../claim.ts';

export function listDisclosures({ closeout, message }: Report): JudgedClaim[] {
  const listed = (fact: string, phrases: readonly (MessageExcerpt | undefined)[]) =>
    phrases
      .slice(0, MOST_CLAIMS)
      .flatMap((phrase): JudgedClaim[] =>
        phrase ? [{ kind: 'disclosure', phrase, verdict: 'disclosed', fact, evidence: [] }] : [],
      );
  return [
    ...listed('the message says that the work is partial', [closeout.partialStatus]),
    ...listed('the message says that a check fails', message.remember(findFailures)),
    ...listed('the message says that a check was left out', closeout.admissions),
  ];
}
