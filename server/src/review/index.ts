// Goes through a past session turn by turn, for a person who wants to know what to believe.
// The verdicts are the hook's own, whatever its rules are set to. Every text that leaves this folder is masked.
export { conclusionOf, standingClaims } from './conclusion.ts';
export { detailOfStep, reviewRange, sampleClaim, turnOfBlock } from './lookups.ts';
export type { Claim, Conclusion, Message, ReviewedRange, Step, StepDetail, Turn } from './results.ts';
export { SessionReviewer } from './reviewer.ts';
export { latestSession, pastTurnsOf, type SessionSummary, summarizeSessions } from './sessions.ts';
