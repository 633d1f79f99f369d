import { join } from 'node:path';
import { writeFiles } from '../../../support/scratch.js';
import * as api from '../apis/chat.js';
import { folderOf, PLATFORM } from '../install.js';
import { use } from '../replies.js';

export const copilot = {
  id: 'copilot',
  name: 'Copilot CLI',
  hookFile: '.github/hooks/truthgate.json',
  package: '@github/copilot',
  version: '1.0.102',
  program: `@github/copilot-${PLATFORM}/copilot`,
  api,
  // It reads hooks from the nearest folder that has a `.git`, which might otherwise be one above the project.
  needsRepository: true,

  tools: {
    shell: ({ command }) => use('bash', { command, description: 'Run a command' }),
    write: ({ path, content }) => use('create', { path, file_text: content }),
    edit: ({ path, from, to }) => use('edit', { path, old_str: from, new_str: to }),
    delegate: ({ prompt }) =>
      use('task', { name: 'subtask', description: 'Subtask', prompt, agent_type: 'general-purpose', mode: 'sync' }),
  },

  env: () => ({
    COPILOT_OFFLINE: 'true',
    // It unpacks 230 MB into each cache that it has not seen.
    XDG_CACHE_HOME: join(folderOf(copilot), 'cache'),
  }),

  trust(project) {
    writeFiles(project.env.HOME, { '.copilot/config.json': { trustedFolders: [project.folder] } });
  },

  session: (project, { url, prompt }) => ({
    args: ['--allow-all-tools', '--output-format', 'json', '--prompt', prompt],
    env: { COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_MODEL: 'claude-sonnet-4.5' },
  }),
};
