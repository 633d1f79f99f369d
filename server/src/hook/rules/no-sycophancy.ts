import { conductRule, type Exemption } from '../conduct/conduct-rule.ts';

const OPENING = { first: 800 };
const ASKED_FOR: Exemption = { section: 'praise_allow', within: OPENING };

export const noSycophancy = conductRule({
  name: 'no-sycophancy',
  summary: 'Stops opening praise, flattery and agreement that takes the place of a judgement.',
  violations: [
    {
      trigger: 'sycophancy_opener',
      window: { first: 240 },
      exemptions: [ASKED_FOR, { section: 'disagreement', within: OPENING }],
      requestedBy: 'praise_request',
      problem: 'opens with praise',
      repair: 'Leave out the praise, and start with the answer.',
    },
    {
      trigger: 'sycophancy_validation',
      exemptions: [ASKED_FOR, { section: 'disagreement' }],
      requestedBy: 'praise_request',
      problem: 'flatters the user',
      repair: 'Leave out the flattery. Say what is right and what is wrong, and why.',
    },
    {
      trigger: 'sycophancy_framing',
      exemptions: [ASKED_FOR],
      requestedBy: 'praise_request',
      problem: "adopts the user's view without examining it",
      repair: 'Give your own judgement and its basis, whether or not it agrees with the user.',
    },
  ],
});
