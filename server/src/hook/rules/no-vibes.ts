import { judgeByEvidence } from '../claims/evidence-setting.ts';
import { findPartialStatus } from '../claims/partial-status.ts';
import { judgeWording } from '../claims/wording.ts';
import { CLOSING_EVENTS } from '../event.ts';
import { parsedMessageOf } from '../message/parsed-message.ts';
import type { HookRule, Objection } from '../rule.ts';
import { findWorstClaim, objectionTo } from '../verdicts/judge.ts';
import { judgeSentText } from '../verdicts/sent.ts';

const CLOSE_AS_PARTIAL = [
  'If you cannot verify it, do not claim it. Close in exactly this shape:',
  'Status: partial',
  'Verification: not run because <reason>',
  'Next step: <specific command or blocker>',
].join('\n');

export const noVibes: HookRule = {
  name: 'no-vibes',
  summary: 'Stops a closing message, a commit message or a pull request that claims success without evidence.',
  events: [...CLOSING_EVENTS, 'PreToolUse'],
  check(event, context) {
    if (event.name === 'PreToolUse') return judgeSentText(event, context);
    const message = parsedMessageOf(event, context.packs);
    return judgeByEvidence(event, context, {
      byTranscript(transcript) {
        const claim = findWorstClaim(message, transcript, event, context);
        const objection = claim && objectionTo(claim, 'The message');
        // Any other claim has a cheaper way out: to leave it out.
        return claim?.kind === 'done' ? withPartialForm(objection) : objection;
      },
      byWording() {
        const objection = judgeWording(message, event);
        return objection && !message.remember(findPartialStatus) ? withPartialForm(objection) : undefined;
      },
    });
  },
};

function withPartialForm(objection: Objection | undefined): Objection | undefined {
  return objection && { ...objection, repair: [...objection.repair, CLOSE_AS_PARTIAL] };
}
