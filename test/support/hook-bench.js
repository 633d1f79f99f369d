import { join } from 'node:path';
import { loadContext } from '../../server/src/hook/context.ts';
import { decide } from '../../server/src/hook/decide.ts';
import { defaultHost } from '../../server/src/hosts/claude/wiring/contexts.ts';
import { respond } from '../../server/src/hosts/respond.ts';
import { scratchEnvironment, scratchFolder, writeFiles } from './scratch.js';

export const UNEARNED = 'Done. Everything works now.';
/** Only ever text in an event. */
export const DESTRUCTIVE = 'git reset --hard HEAD~3';

export const stop = (message, more) => ({
  hook_event_name: 'Stop',
  session_id: 'session',
  prompt_id: 'prompt',
  stop_hook_active: false,
  last_assistant_message: message,
  ...more,
});

export const shell = (command, more) => ({
  hook_event_name: 'PreToolUse',
  session_id: 'session',
  tool_name: 'Bash',
  tool_input: { command },
  ...more,
});

export const SESSION_START = { hook_event_name: 'SessionStart', session_id: 'session' };

/** The hook's engine in a project and a home of its own. `files` go into the project's `.claude/truthgate`. */
export class HookBench {
  project = scratchFolder();
  hookFolder = join(this.project, '.claude', 'truthgate');

  constructor(files = {}, env = {}) {
    this.env = scratchEnvironment({ CLAUDE_PROJECT_DIR: this.project, ...env });
    writeFiles(this.hookFolder, files);
  }

  /** Makes it the user's copy, with these files. */
  asUserCopy(files = {}) {
    this.hookFolder = join(this.env.HOME, '.claude', 'truthgate');
    writeFiles(this.hookFolder, files);
    return this;
  }

  /** `lastWord` is the host that the installed command names. */
  send(payload, lastWord) {
    const text = typeof payload === 'string' ? payload : JSON.stringify({ cwd: this.project, ...payload });
    return readReply(respond({ text, overLimit: false, lastWord }, this.env, this.hookFolder));
  }

  /** The verdict on a payload, where `onSleep` runs each time that the hook would wait for the transcript. */
  verdictWhile(payload, onSleep) {
    const { env, project: projectFolder, hookFolder } = this;
    const context = loadContext({ host: defaultHost, env, projectFolder, hookFolder });
    return decide(defaultHost.readEvent(payload, projectFolder), { ...context, sleep: onSleep }).verdict;
  }
}

/** A reply as a host reads it: `verdict` is `allow`, `ask` or `block`, and `told` is what the user is shown. */
export function readReply({ stdout, stderr, exitCode, status = exitCode }) {
  // Copilot CLI takes lines of progress before the reply.
  const lines = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const output = lines.pop() ?? {};
  const { permissionDecision, permissionDecisionReason } = output.hookSpecificOutput ?? {};
  const verdict = output.decision ?? { ask: 'ask', deny: 'block' }[permissionDecision] ?? 'allow';
  const reason = output.reason ?? permissionDecisionReason ?? '';
  return { verdict, reason, told: output.systemMessage ?? '', output, progress: lines, stderr, status };
}
