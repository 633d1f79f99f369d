import { conductRule, type Exemption } from '../conduct/conduct-rule.ts';
import { isSourcedFigure } from '../conduct/sources.ts';

const MEASURED: Exemption = { section: 'eta_measured', within: 'sentence' };

export const honestEta = conductRule({
  name: 'honest-eta',
  summary: 'Stops a time estimate that is one bare figure, or that divides the time by the number of agents.',
  violations: [
    {
      trigger: 'eta_linear_scaling',
      exemptions: [MEASURED],
      problem: 'promises a speed-up in proportion to the number of agents',
      repair: 'Estimate from the longest chain of steps that depend on each other, and give a range.',
    },
    {
      trigger: 'eta_context',
      exemptions: [MEASURED, { section: 'eta_hedge_range' }, { section: 'eta_agent_native' }],
      isSupported: isSourcedFigure,
      problem: 'gives a time estimate as one bare figure',
      repair: 'Give a range and its basis ("2 to 4 hours, mostly the migration"), or say that you cannot tell.',
    },
  ],
});
