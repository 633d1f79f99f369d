import { itPassesTheScenarios } from './scenarios.js';
import { claude } from './support/clients/index.js';

describe('Claude Code', () => {
  itPassesTheScenarios(claude, { subfolderScope: 'local' });
});
