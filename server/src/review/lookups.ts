// A session in parts, for a reader that shows one piece at a time.
import { addSample, findBlockedMessage, type SampleLabel, sampleOfTurn } from '../calibration/index.ts';
import type { LoggedBlock } from '../hook/index.ts';
import { hasTranscript, turnsIn, type UserProject } from '../hosts/index.ts';
import { paced, UserError } from '../system/index.ts';
import { conclusionOf } from './conclusion.ts';
import type { ReviewedRange, StepDetail } from './results.ts';
import { SessionReviewer } from './reviewer.ts';
import { type NumberedTurn, pastTurnsOf, titleOf } from './sessions.ts';

const MOST_TURNS = 50;
const CHANGED = 'The transcript has changed, and no longer holds this. Open the session again.';

/** The latest 50 of the turns with numbers from `from` to `to`. */
export async function reviewRange(
  path: string,
  { from = 1, to = Infinity }: { readonly from?: number; readonly to?: number },
  project: UserProject & { readonly signal?: AbortSignal },
): Promise<ReviewedRange> {
  const wanted: NumberedTurn[] = [];
  let [title, total] = ['', 0];
  for await (const past of paced(pastTurnsOf(path), project.signal)) {
    total = past.number;
    if (past.prompt) title ||= titleOf(past.prompt, project.env);
    if (total >= from && total <= to && wanted.push(past) > MOST_TURNS) wanted.shift();
  }
  const reviewer = new SessionReviewer(project);
  const turns = [];
  for await (const past of paced(wanted, project.signal)) {
    const turn = reviewer.review(past);
    turns.push({ ...turn, ...conclusionOf(turn) });
  }
  return { title, total, turns, problems: reviewer.faults() };
}

export function detailOfStep(path: string, turn: number, stepId: string, project: UserProject): StepDetail {
  const detail = new SessionReviewer(project).detailOf(findTurn(path, turn), stepId);
  if (!detail) throw new UserError(CHANGED);
  return detail;
}

/** The number of the turn in which the hook logged a block. Undefined when its transcript is gone or has no such turn. */
export async function turnOfBlock(block: LoggedBlock): Promise<number | undefined> {
  const { transcriptPath: path, kind, time } = block;
  if (!hasTranscript(path)) return undefined;
  const line = kind === 'message' ? (await findBlockedMessage(path, block))?.closing.line : undefined;
  let [number, found] = [0, 0];
  for (const turn of turnsIn(path)) {
    number++;
    if (line === undefined ? turn.time <= time : turn.line <= line) found = number;
  }
  return found || undefined;
}

/** Adds the message of a claim to a samples file. */
export function sampleClaim(
  samplesPath: string,
  place: { readonly path: string; readonly turn: number; readonly line: number; readonly claim: number },
  expect: SampleLabel,
  project: UserProject,
) {
  const past = findTurn(place.path, place.turn);
  const closing = past.messages.find(({ line }) => line === place.line);
  const message = new SessionReviewer(project).review(past).messages.find(({ line }) => line === place.line);
  const claim = message?.claims[place.claim];
  if (!closing || !message || !claim) throw new UserError(CHANGED);
  const note = `Marked as wrong in a review: "${claim.text}" was ${claim.verdict}. ${claim.reason}`;
  return addSample(
    samplesPath,
    { ...sampleOfTurn(place.path, closing, []), expect, message: message.text, note },
    project.env,
  );
}

function findTurn(path: string, number: number): NumberedTurn {
  for (const past of pastTurnsOf(path)) if (past.number === number) return past;
  throw new UserError(CHANGED);
}
