import { conductRule } from '../conduct/conduct-rule.ts';

const ENDING = { last: 320 };

export const noCliffhanger = conductRule({
  name: 'no-cliffhanger',
  summary: 'Stops an ending that asks for permission to continue with work already asked for.',
  violations: [
    {
      trigger: 'cliffhanger_ending',
      window: ENDING,
      exemptions: [{ section: 'cliffhanger_allow', within: ENDING }],
      requestedBy: 'pause_request',
      problem: 'ends by asking for permission to continue',
      repair:
        'If the work was asked for, do it now. If you need a decision, name the choices. ' +
        'Otherwise end with "Next step: <specific command or blocker>".',
    },
  ],
});
