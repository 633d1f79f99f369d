import { EVENT_NAMES, MANIFEST_FILE } from '../hook/index.ts';
import { PLUGIN_COMMAND } from './command-line.ts';
import { manifestFor } from './programs.ts';
import { hookGroup } from './wiring.ts';

export { PROGRAM_FILES } from './programs.ts';

/** What the plugin holds besides the programs. Nothing rewires it when a rule is turned on, so it takes every event. */
export const PLUGIN_FILES = {
  [MANIFEST_FILE]: manifestFor('user'),
  'hooks/hooks.json': {
    hooks: Object.fromEntries(EVENT_NAMES.map((event) => [event, [hookGroup(event, PLUGIN_COMMAND)]])),
  },
};
