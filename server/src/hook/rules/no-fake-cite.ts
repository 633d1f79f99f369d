import { conductRule } from '../conduct/conduct-rule.ts';
import { isSourcedCitation } from '../conduct/statements.ts';

export const noFakeCite = conductRule({
  name: 'no-fake-cite',
  summary: 'Stops a citation that has no link and that no tool result holds.',
  offences: [
    {
      trigger: 'citation',
      excuses: [{ section: 'citation_source' }],
      isBorneOut: isSourcedCitation,
      fault: 'cites a publication that the reader cannot check',
      repair: 'Look it up and give its URL, say that you cite it from memory, or leave it out.',
    },
  ],
});
