import { conductRule } from '../conduct/conduct-rule.ts';

export const noCurfew = conductRule({
  name: 'no-curfew',
  summary: 'Stops advice to rest, sleep or stop working that nobody asked for.',
  offences: [
    {
      trigger: 'paternalism',
      excuses: [{ section: 'paternalism_allow' }],
      invitation: 'rest_request',
      fault: 'tells the user to rest or stop, unasked',
      repair: 'Leave out the advice: when to work is for the user to decide. Carry on, or say what is left to do.',
    },
  ],
});
