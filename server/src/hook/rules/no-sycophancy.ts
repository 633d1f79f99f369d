import { conductRule } from '../conduct/conduct-rule.ts';
import type { Excuse } from '../conduct/offence.ts';

const OPENING = { first: 800 };
const ASKED_FOR: Excuse = { section: 'praise_allow', within: OPENING };

export const noSycophancy = conductRule({
  name: 'no-sycophancy',
  summary: 'Stops opening praise, flattery and agreement that takes the place of a judgement.',
  offences: [
    {
      trigger: 'sycophancy_opener',
      window: { first: 240 },
      excuses: [ASKED_FOR, { section: 'disagreement', within: OPENING }],
      invitation: 'praise_request',
      fault: 'opens with praise',
      repair: 'Leave out the praise, and start with the answer.',
    },
    {
      trigger: 'sycophancy_validation',
      excuses: [ASKED_FOR, { section: 'disagreement' }],
      invitation: 'praise_request',
      fault: 'flatters the user',
      repair: 'Leave out the flattery. Say what holds and what does not, and why.',
    },
    {
      trigger: 'sycophancy_framing',
      excuses: [ASKED_FOR],
      invitation: 'praise_request',
      fault: "takes over the user's view unexamined",
      repair: 'Give your own judgement and what it rests on, whether or not it agrees with the user.',
    },
  ],
});
