// Goes through a past session turn by turn, for a person who wants to know what to believe. It only reads.
// The verdicts are the hook's own, whatever its rules are set to. Every text that leaves this folder is masked.
export { conclusionOf } from './conclusion.ts';
export type { Claim, ClaimVerdict, Conclusion, Message, Step, StepDetail, Turn } from './results.ts';
export { SessionReviewer } from './reviewer.ts';
export { latestSession, pastTurnsOf, type SessionSummary, summarizeSessions } from './sessions.ts';
