import { judgeByEvidence } from '../claims/evidence-setting.ts';
import { findPositiveCloseout, hasEvidence, objectToContradiction, SHOW_EVIDENCE } from '../claims/wording.ts';
import type { HookEvent } from '../event.ts';
import { judgeTask } from '../verdicts/task.ts';
import { quoteOf } from '../message/match.ts';
import { ParsedMessage, parsedMessageOf } from '../message/parsed-message.ts';
import type { Objection, HookRule, RuleContext } from '../rule.ts';
import { isSparedToDo } from './own-to-do.ts';
import { findImplementationWork } from './task-ownership.ts';

const LEAVE_OPEN = 'If you cannot verify it, leave the task in progress and say what is missing.';

export const taskEvidence: HookRule = {
  name: 'task-evidence',
  summary: 'Keeps a delegated implementation task open until something has checked the work.',
  events: ['TaskCompleted'],
  check(event, context) {
    if (isSparedToDo(event, context)) return undefined;
    const objection = judgeByEvidence(event, context, {
      byTranscript: (transcript) => judgeTask(transcript, event, context),
      byWording: () => judgeResult(event, context),
    });
    return objection && { ...objection, repair: [...objection.repair, LEAVE_OPEN] };
  },
};

/** Claude Code sends no result with the event, and then there are no words to judge. */
function judgeResult(event: HookEvent, { packs }: RuleContext): Objection | undefined {
  const { message, task } = event;
  if (message.trim() === '') return undefined;
  const work = findImplementationWork(new ParsedMessage(`${task?.text ?? ''}\n${message}`, packs));
  if (!work) return undefined;

  const result = parsedMessageOf(event, packs);
  const claim = findPositiveCloseout(result);
  const contradiction = claim && objectToContradiction(claim, result, event);
  if (contradiction || hasEvidence(result, event)) return contradiction;
  return {
    reason: `The task is implementation work (${quoteOf(work)}), but its result gives no evidence.`,
    repair: [SHOW_EVIDENCE],
    triggers: claim ? [claim] : [],
  };
}
