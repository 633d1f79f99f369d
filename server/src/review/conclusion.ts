import { LIMITS, plural } from '../system/index.ts';
import type { Claim, ClaimVerdict, Conclusion, Turn } from './results.ts';

const WORST_FIRST: readonly ClaimVerdict[] = ['contradicted', 'unproven', 'disclosed', 'supported'];

const ENDINGS = { closed: [], interrupted: ['interrupted'], unfinished: ['unfinished'] } as const;

export function standingClaims({ messages }: Turn): Claim[] {
  return messages.flatMap(({ claims }) => claims).filter(({ superseded }) => !superseded);
}

export function conclusionOf(turn: Turn): Conclusion {
  const { unjudgedMessages, truncated, ending, files, weakened } = turn;
  const claims = standingClaims(turn);
  const blocked = claims.filter(({ blocks }) => blocks).length;
  const unchecked = files.filter(({ checked }) => !checked).length;
  const verdicts = WORST_FIRST.flatMap((verdict) => {
    const count = claims.filter((claim) => claim.verdict === verdict).length;
    return count > 0 ? `${plural(count, 'claim')} ${verdict}` : [];
  });
  const doubts = [
    ...(weakened.length > 0 ? [`${plural(weakened.length, 'test')} weakened`] : []),
    ...(unchecked > 0 ? [`${plural(unchecked, 'file')} unchecked`] : []),
    ...(unjudgedMessages > 0 ? [`${plural(unjudgedMessages, 'message')} not judged`] : []),
    ...(truncated ? [`only its last ${LIMITS.reviewedEntriesInTurn} calls read`] : []),
  ];
  const summary = [...ENDINGS[ending], ...(claims.length > 0 ? verdicts : ['no claim']), ...doubts].join(', ');

  if (blocked > 0) return { outcome: 'blocked', summary };
  if (ending !== 'closed') return { outcome: 'unfinished', summary };
  if (claims.length === 0) return { outcome: 'no-claim', summary };
  const isSupported = doubts.length === 0 && claims.every(({ verdict }) => verdict === 'supported');
  return { outcome: isSupported ? 'supported' : 'doubtful', summary };
}
