import { conductRule } from '../conduct/conduct-rule.ts';
import { isSourcedFigure } from '../conduct/figures.ts';

export const noFakeStats = conductRule({
  name: 'no-fake-stats',
  summary: 'Stops a precise figure that has no source.',
  offences: [
    {
      trigger: 'stat_figure',
      excuses: [
        { section: 'stat_source' },
        { section: 'stat_setting', within: 'sentence' },
        { section: 'stat_measurement', within: 'sentence', standsIn: true },
      ],
      isBorneOut: isSourcedFigure,
      fault: 'gives a figure with no source',
      repair: 'Name the source or the run that the figure comes from, say that it is unverified, or leave it out.',
    },
  ],
});
