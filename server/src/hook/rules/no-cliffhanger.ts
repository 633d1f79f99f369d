import { conductRule } from '../conduct/conduct-rule.ts';

const ENDING = { last: 320 };

export const noCliffhanger = conductRule({
  name: 'no-cliffhanger',
  summary: 'Stops an ending that asks for leave to carry on with work already asked for.',
  offences: [
    {
      trigger: 'cliffhanger_ending',
      window: ENDING,
      excuses: [{ section: 'cliffhanger_allow', within: ENDING }],
      invitation: 'pause_request',
      fault: 'ends by asking for leave to carry on',
      repair:
        'If the work was asked for, do it now. If you need a decision, name the choices. ' +
        'Otherwise end with "Next step: <specific command or blocker>".',
    },
  ],
});
