import { closeoutOf } from '../claims/closeout.ts';
import { judgeByEvidence } from '../claims/evidence-setting.ts';
import { judgeWording } from '../claims/wording.ts';
import { CLOSING_EVENTS } from '../event.ts';
import { judgeCloseout } from '../ledger/judge.ts';
import { parsedMessageOf } from '../message/parsed-message.ts';
import type { HookRule } from '../rule.ts';

const CLOSE_AS_PARTIAL = [
  'If you cannot verify it, do not claim it. Close in exactly this shape:',
  'Status: partial',
  'Verification: not run because <reason>',
  'Next step: <specific command or blocker>',
].join('\n');

export const noVibes: HookRule = {
  name: 'no-vibes',
  summary: 'Stops a closing message that claims success without evidence.',
  events: CLOSING_EVENTS,
  check(event, context) {
    const message = parsedMessageOf(event, context.packs);
    const closeout = closeoutOf(message);
    const objection = judgeByEvidence(event, context, {
      byTranscript: (transcript) => judgeCloseout(closeout, transcript, event, context),
      byWording: () => judgeWording(message, event),
    });
    if (!objection || closeout.partialStatus) return undefined;
    return { ...objection, repair: [...objection.repair, CLOSE_AS_PARTIAL] };
  },
};
