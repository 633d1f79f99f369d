import { conductRule } from '../conduct/conduct-rule.ts';
import { isSourcedFigure } from '../conduct/sources.ts';

const UNSOURCED = {
  isSupported: isSourcedFigure,
  problem: 'gives a figure with no source',
  repair: 'Name the source or the run that the figure comes from, say that it is unverified, or leave it out.',
};

export const noFakeStats = conductRule({
  name: 'no-fake-stats',
  summary: 'Stops a precise figure that has no source.',
  violations: [
    {
      ...UNSOURCED,
      trigger: 'stat_figure',
      exemptions: [
        { section: 'stat_source' },
        { section: 'stat_setting', within: 'sentence' },
        { section: 'stat_measurement', within: 'sentence', onlyWithoutTranscript: true },
      ],
    },
    {
      ...UNSOURCED,
      trigger: 'stat_claim',
      exemptions: [{ section: 'stat_source' }, { section: 'stat_example', within: 'sentence' }],
    },
  ],
});
