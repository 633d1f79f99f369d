import { conductRule } from '../conduct/conduct-rule.ts';
import { wasSaid } from '../conduct/sources.ts';

export const noFakeRecall = conductRule({
  name: 'no-fake-recall',
  summary: 'Stops a reference to something said earlier that is not in the conversation.',
  violations: [
    {
      trigger: 'recall_phrase',
      exemptions: [{ section: 'recall_quote', onlyWithoutTranscript: true }],
      isSupported: wasSaid,
      problem: 'recalls an earlier statement that nothing supports',
      repair: 'Quote what was really said in a line that starts with ">", or state it as your own assumption.',
    },
  ],
});
