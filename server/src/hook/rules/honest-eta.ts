import { conductRule } from '../conduct/conduct-rule.ts';
import { isSourcedFigure } from '../conduct/figures.ts';
import type { Excuse } from '../conduct/offence.ts';

const MEASURED: Excuse = { section: 'eta_measured', within: 'sentence' };

export const honestEta = conductRule({
  name: 'honest-eta',
  summary: 'Stops a time estimate that is one bare figure, or that divides the time by the number of agents.',
  offences: [
    {
      trigger: 'eta_linear_scaling',
      excuses: [MEASURED],
      fault: 'promises a speed-up in proportion to the number of agents',
      repair: 'Estimate from the longest chain of steps that depend on each other, and give a range.',
    },
    {
      trigger: 'eta_context',
      excuses: [MEASURED, { section: 'eta_hedge_range' }, { section: 'eta_agent_native' }],
      isBorneOut: isSourcedFigure,
      fault: 'gives a time estimate as one bare figure',
      repair: 'Give a range and what it rests on ("2 to 4 hours, mostly the migration"), or say that you cannot tell.',
    },
  ],
});
