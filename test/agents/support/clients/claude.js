import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onPath } from '../../../support/conda-forge.js';
import { scratchFolder } from '../../../support/scratch.js';
import * as api from '../apis/messages.js';
import { PLATFORM } from '../install.js';
import { use } from '../replies.js';

export const claude = {
  id: 'claude',
  name: 'Claude Code',
  hookFile: '.claude/settings.json',
  package: '@anthropic-ai/claude-code',
  version: '2.1.358',
  program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  api,
  pluginVerb: 'install',

  tools: {
    shell: ({ command }) => use('Bash', { command }),
    write: ({ path, content }) => use('Write', { file_path: path, content }),
    // The client lets an agent change only a file that it has read.
    edit: ({ path, from, to }) => [
      use('Read', { file_path: path }),
      use('Edit', { file_path: path, old_string: from, new_string: to }),
    ],
    delegate: ({ prompt }) =>
      use('Agent', { description: 'Subtask', prompt, subagent_type: 'general-purpose', run_in_background: false }),
  },

  env: () => ({
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    // Without it the default model has no task tools, and neither task event fires.
    CLAUDE_CODE_ENABLE_TODO_TOOLS: '1',
  }),

  /** The client reads managed settings from /etc alone, so it gets a mount namespace with a temporary folder there. */
  wrapper(project) {
    const etc = scratchFolder({ passwd: `root:x:0:0::/nonexistent:/bin/sh\n` });
    symlinkSync(project.env.TRUTHGATE_MANAGED_DIR, join(etc, 'claude-code'));
    return [onPath('unshare'), '--mount', '/bin/sh', '-c', `${onPath('mount')} --bind "$0" /etc && exec "$@"`, etc];
  },

  session(project, { url, prompt }) {
    const permissions = ['--permission-mode', 'default', '--allowedTools', 'Bash,Read,Write,Edit,Agent'];
    return {
      args: ['--print', prompt, '--output-format', 'stream-json', '--verbose', ...permissions],
      // Given a key and no URL, a plugin command would spend 18 seconds trying to fetch remote settings.
      env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'scripted' },
    };
  },
};
