import { writeFiles } from '../../../support/scratch.js';
import * as api from '../apis/gemini.js';
import { use } from '../replies.js';

const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false },
};

export const gemini = {
  id: 'gemini',
  name: 'Gemini CLI',
  hookFile: '.gemini/settings.json',
  package: '@google/gemini-cli',
  version: '0.72.0',
  program: '@google/gemini-cli/bundle/gemini.js',
  api,
  homeFiles: { '.gemini/settings.json': SETTINGS },

  tools: {
    shell: ({ command }) => use('run_shell_command', { command }),
    write: ({ path, content }) => use('write_file', { file_path: path, content }),
    edit: ({ path, from, to }) =>
      use('replace', { file_path: path, instruction: 'Replace the line.', old_string: from, new_string: to }),
    delegate: ({ prompt }) => use('invoke_agent', { agent_name: 'generalist', prompt }),
    report: ({ text }) => use('complete_task', { result: { response: text } }),
  },

  env: () => ({
    GEMINI_API_KEY: 'scripted',
    // Otherwise it starts itself a second time, with a larger heap.
    GEMINI_CLI_NO_RELAUNCH: 'true',
  }),

  trust(project) {
    writeFiles(project.env.HOME, { '.gemini/trustedFolders.json': { [project.folder]: 'TRUST_FOLDER' } });
  },

  session: (project, { url, prompt }) => ({
    args: [
      '--model',
      'gemini-2.5-pro',
      '--approval-mode',
      'yolo',
      '--output-format',
      'stream-json',
      '--prompt',
      prompt,
    ],
    env: { GOOGLE_GEMINI_BASE_URL: url },
  }),
};
