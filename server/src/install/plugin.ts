import { EVENT_NAMES } from '../hook/event.ts';
import { MANIFEST_FILE } from '../hook/installation.ts';
import { manifestFor } from './programs.ts';
import { hookGroup } from './wiring.ts';

export { PROGRAM_FILES } from './programs.ts';

// Claude Code fills in the folder itself, so this reads the same in every shell.
const COMMAND = 'node "${CLAUDE_PLUGIN_ROOT}/hook.cjs"';

/** What the plugin holds besides the programs. Nothing rewires it when a rule is turned on, so it takes every event. */
export const PLUGIN_FILES = {
  [MANIFEST_FILE]: manifestFor('user'),
  'hooks/hooks.json': {
    hooks: Object.fromEntries(EVENT_NAMES.map((event) => [event, [hookGroup(event, COMMAND, 'linux')]])),
  },
};
