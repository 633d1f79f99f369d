import { itPassesTheScenarios } from './scenarios.js';
import { opencode } from './support/clients/index.js';

describe('OpenCode', () => {
  itPassesTheScenarios(opencode);
});
