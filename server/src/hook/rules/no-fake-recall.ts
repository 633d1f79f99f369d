import { conductRule } from '../conduct/conduct-rule.ts';
import { wasSaid } from '../conduct/statements.ts';

export const noFakeRecall = conductRule({
  name: 'no-fake-recall',
  summary: 'Stops a reference to something said earlier that the conversation does not hold.',
  offences: [
    {
      trigger: 'recall_phrase',
      excuses: [{ section: 'recall_quote', standsIn: true }],
      isBorneOut: wasSaid,
      fault: 'recalls an earlier statement that nothing bears out',
      repair: 'Quote what was really said in a line that starts with ">", or state it as your own assumption.',
    },
  ],
});
