import { conductRule } from '../conduct/conduct-rule.ts';
import { isSourcedCitation } from '../conduct/sources.ts';

export const noFakeCite = conductRule({
  name: 'no-fake-cite',
  summary: 'Stops a citation that has no link and is in no tool result.',
  violations: [
    {
      trigger: 'citation',
      exemptions: [{ section: 'citation_source' }],
      isSupported: isSourcedCitation,
      problem: 'cites a publication that the reader cannot check',
      repair: 'Look it up and give its URL, say that you cite it from memory, or leave it out.',
    },
  ],
});
