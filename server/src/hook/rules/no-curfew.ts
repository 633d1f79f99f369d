import { conductRule } from '../conduct/conduct-rule.ts';

export const noCurfew = conductRule({
  name: 'no-curfew',
  summary: 'Stops advice to rest, sleep or stop working that nobody asked for.',
  violations: [
    {
      trigger: 'paternalism',
      exemptions: [{ section: 'paternalism_allow' }],
      requestedBy: 'rest_request',
      problem: 'tells the user to rest or stop without being asked',
      repair: 'Leave out the advice: when to work is for the user to decide. Continue, or say what is left to do.',
    },
  ],
});
