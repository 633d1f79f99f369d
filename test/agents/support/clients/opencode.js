import * as api from '../apis/chat.js';
import { PLATFORM } from '../install.js';
import { use } from '../replies.js';

export const opencode = {
  id: 'opencode',
  name: 'OpenCode',
  hookFile: '.opencode/plugins/truthgate.js',
  // The program itself. `opencode-ai` brings it in two builds, and needs an install script to choose between them.
  package: `opencode-${PLATFORM}`,
  version: '1.19.5',
  program: `opencode-${PLATFORM}/bin/opencode`,
  api,

  tools: {
    shell: ({ command }) => use('bash', { command }),
    write: ({ path, content }) => use('write', { filePath: path, content }),
    edit: ({ path, from, to }) => use('edit', { filePath: path, oldString: from, newString: to }),
    delegate: ({ prompt }) => use('task', { description: 'Subtask', prompt, subagent_type: 'general' }),
  },

  env: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    // At each start it tries to install its library for plugins, and would wait for the registry.
    npm_config_offline: 'true',
  }),

  session(project, { url, prompt }) {
    const scripted = { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1` }, models: { model: {} } };
    return {
      // It would put quotes around an argument that holds a space.
      args: ['run', '--model', 'scripted/model', '--title', 'Total', '--format', 'json', ...prompt.split(' ')],
      env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider: { scripted } }) },
    };
  },
};
