import * as api from '../apis/responses.js';
import { use } from '../replies.js';
import { trustInCodex } from './codex-trust.js';

/** Current models have one tool, whose JavaScript calls the others. */
const exec = (tool, input) => use('exec', `text(await tools.${tool}(${JSON.stringify(input)}));`);
const patch = (...lines) => exec('apply_patch', ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'));

export const codex = {
  id: 'codex',
  name: 'Codex',
  hookFile: '.codex/hooks.json',
  package: '@openai/codex',
  version: '0.177.3',
  program: '@openai/codex/bin/codex.js',
  api,
  // Otherwise each run ends with five seconds of trying to send them.
  homeFiles: { '.codex/config.toml': '[analytics]\nenabled = false\n' },
  pluginVerb: 'add',

  tools: {
    // A login shell would take its PATH from the machine's profile.
    shell: ({ command }) => exec('exec_command', { cmd: command, login: false, yield_time_ms: 30_000 }),
    write: ({ path, content }) =>
      patch(
        `*** Add File: ${path}`,
        ...content
          .trimEnd()
          .split('\n')
          .map((line) => `+${line}`),
      ),
    edit: ({ path, from, to }) => patch(`*** Update File: ${path}`, '@@', `-${from}`, `+${to}`),
    delegate: ({ prompt }) => [
      use('spawn_agent', { task_name: 'subtask', message: prompt, fork_turns: 'none' }, 'collaboration'),
      use('wait_agent', { timeout_ms: 120_000 }, 'collaboration'),
    ],
  },

  trust: trustInCodex,

  session(project, { url, prompt }) {
    const provider = `model_providers.scripted={ name = "scripted", base_url = "${url}/v1", wire_api = "responses" }`;
    const model = ['--model', 'gpt-6.3-astra', '--config', 'model_provider=scripted', '--config', provider];
    // With no sandbox of the client's, only the hook can keep a file from being written.
    return { args: ['exec', ...model, '--sandbox', 'danger-full-access', '--skip-git-repo-check', '--json', prompt] };
  },
};
