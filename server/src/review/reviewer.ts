import { contextAt } from '../calibration/index.ts';
import { secretValuesOfEnvironment } from '../guard/index.ts';
import {
  eventFor,
  faultsOf,
  findProjectFolder,
  type LoadedContext,
  type ReviewedStep,
  reviewTurn,
  type TurnReview,
} from '../hook/index.ts';
import { contextsInForce, type PastEvent, type UserProject } from '../hosts/index.ts';
import { LIMITS } from '../system/index.ts';
import { maskDetail, maskTurn } from './masking.ts';
import type { Message, Step, StepDetail, Turn } from './results.ts';
import type { NumberedTurn } from './sessions.ts';
import { idsOf } from './step-ids.ts';
import { withinLimit } from './turn-limit.ts';
import { CLAIM_SUBJECTS, WEAKENINGS } from './wording.ts';

/** Judges past turns with a project's packs and path mappings. */
export class SessionReviewer {
  private readonly context: LoadedContext;
  private readonly secrets: readonly string[];

  constructor({ env, projectFolder }: UserProject) {
    const copies = contextsInForce({ env, projectFolder: findProjectFolder(projectFolder, env) });
    // The project's own copy takes all of its packs.
    this.context = copies.reduce((kept, next) => (kept.packs.restrictOnly ? next : kept));
    this.secrets = secretValuesOfEnvironment(env);
  }

  review(past: NumberedTurn): Turn {
    return maskTurn(this.unmasked(past), this.secrets);
  }

  /** Outputs and edits are large, so a review holds none and the turn is read again for one. */
  detailOf(past: NumberedTurn, stepId: string): StepDetail | undefined {
    let detail: StepDetail | undefined;
    const turn = this.unmasked(past, (step, id) => {
      if (id === stepId) detail = step.kind === 'run' ? { output: step.output() } : { replacements: step.replacements };
    });
    return detail && maskDetail(detail, turn, this.secrets);
  }

  /** What was wrong with the config or the packs, in all that was judged so far. */
  faults(): string[] {
    return faultsOf(this.context);
  }

  private unmasked(past: NumberedTurn, onStep?: (step: ReviewedStep, id: string) => void): Turn {
    const { number, prompt, line, time, ending } = past;
    const judged = past.messages.slice(-LIMITS.reviewedMessagesInTurn);
    const end = { ...past, event: eventFor('message', '', past.cwd) };

    // The last review sees the most of the turn, so it goes first and gives the order and the outcome of the steps.
    const steps = new Map<string, Step>();
    let truncated = false;
    const reviews = [...judged, ...(ending === 'closed' ? [] : [end])].reverse().map((moment, age) => {
      const review = this.judge({ ...moment, transcript: withinLimit(moment.transcript, () => (truncated = true)) });
      const ids = idsOf(review.steps);
      const cited = new Set(review.claims.flatMap(({ evidence }) => evidence));
      review.steps.forEach((step, index) => {
        const id = ids[index] ?? '';
        if (steps.has(id) || (age > 0 && !cited.has(index))) return;
        steps.set(id, withoutDetail(step, id));
        onStep?.(step, id);
      });
      return { claims: review.claims, files: review.files, weakened: review.weakened, ids };
    });

    const timeline = [...steps.values()].sort((a, b) => Number(b.earlier) - Number(a.earlier));
    const places = new Map(timeline.map(({ id }, index) => [id, index]));
    const { files = [], weakened = [], ids: lastIds = [] } = reviews[0] ?? {};
    reviews.reverse();
    const messages = judged.map(({ event, line, time, sentBack }, index): Message => {
      const { claims = [], ids = [] } = reviews[index] ?? {};
      const later = reviews.slice(index + 1, judged.length);
      const laterKinds = new Set(later.flatMap((review) => review.claims.map(({ kind }) => kind)));
      return {
        text: event.message,
        line,
        time,
        sentBack,
        claims: claims.map((claim) => ({
          ...claim,
          subject: CLAIM_SUBJECTS[claim.kind],
          evidence: claim.evidence.flatMap((step) => places.get(ids[step] ?? '') ?? []),
          superseded: (sentBack && later.length > 0) || laterKinds.has(claim.kind),
        })),
      };
    });
    return {
      ...{ number, prompt, line, time, ending, messages, files, truncated },
      unjudgedMessages: past.messages.length - judged.length,
      steps: timeline,
      weakened: weakened.map((each) => ({
        ...each,
        howText: WEAKENINGS[each.how],
        step: places.get(lastIds[each.step] ?? '') ?? 0,
      })),
    };
  }

  private judge(moment: Pick<PastEvent, 'event' | 'transcript' | 'projectFolder'>): TurnReview {
    const context = contextAt(this.context, moment);
    return reviewTurn({ ...moment.event, cwd: moment.event.cwd || context.projectFolder }, moment.transcript, context);
  }
}

function withoutDetail(step: ReviewedStep, id: string): Step {
  const { time, earlier } = step;
  if (step.kind === 'edit') return { id, kind: 'edit', time, earlier, file: step.file };
  const { command, purpose, state, cause } = step;
  return { id, kind: 'run', time, earlier, command, purpose, state, cause };
}
