// The lines that run the hook. A host gives them to sh, Git Bash, PowerShell 7 or Windows PowerShell, and a committed
// line may run in any of them, so each line must mean the same in all.
import { join } from 'node:path';
import { type EventName, OLDEST_NODE } from '../../../hook/index.ts';
import { ignoresCase, shellWord } from '../../../system/index.ts';
import { commandByPath } from '../../wiring/command-line.ts';
import type { InstallTarget } from '../../wiring/target.ts';

// The shells share no way to read a variable, so Node does. Copilot sets none, but starts in the project.
const PROJECT_COMMAND = `node -e "require((process.env.CLAUDE_PROJECT_DIR||process.cwd())+'/.claude/truthgate/hook.cjs')"`;

// Claude Code respells this variable for PowerShell. Codex, which reads the plugin too, sets it.
export const PLUGIN_COMMAND = 'node "${CLAUDE_PLUGIN_ROOT}/hook.cjs"';

const NOT_RUNNING = `Truthgate is off: its hook did not start. It needs Node.js ${OLDEST_NODE} or later on the PATH.`;
const SAY_NOT_RUNNING = `echo '${JSON.stringify({ systemMessage: NOT_RUNNING })}'`;

/** Starts a target's hook. A personal settings file gets the whole path, as Claude Code may read it from elsewhere. */
export function hookCommand({ scope, folder }: InstallTarget): string {
  return scope === 'project' ? PROJECT_COMMAND : commandByPath(folder);
}

/** The whole line for an event. When a session starts, it tells the user if `command` fails. */
export function commandLine(event: EventName, command: string): string {
  // PowerShell would turn exit 2 into 1. In sh the variable is empty, and a bare `exit` keeps the status.
  if (event !== 'SessionStart') return `${command}; exit $LASTEXITCODE`;
  // Windows PowerShell cannot parse `||`. It skips from `<#` to `#>`, whereas sh skips the backticks and all after `#>`.
  return `${command} \`# <#\` || ${SAY_NOT_RUNNING} #>; if (-not $?) { ${SAY_NOT_RUNNING} }`;
}

/** Whether a line is as version 1.0.0 wrote it, on any system. Those lines are right for sh alone. */
export function isOldCommandLine(line: string, { scope, folder }: InstallTarget): boolean {
  const file = join(folder, 'hook.cjs');
  const commands =
    scope === 'project'
      ? ['cd "${CLAUDE_PROJECT_DIR:-.}"; node .claude/truthgate/hook.cjs', PROJECT_COMMAND]
      : [`node ${shellWord(file)}`, `node "${file.replaceAll('\\', '/')}"`];
  // An editor and a terminal spell the drive differently.
  const fold = (text: string) => (ignoresCase(folder) ? text.toLowerCase() : text);
  return commands.some((command) =>
    [command, `${command} || ${SAY_NOT_RUNNING}`].some((old) => fold(old) === fold(line)),
  );
}

/** The line, variables and input with which Claude Code runs a target's hook before a shell command. */
export function hookRunFor(target: InstallTarget, command: string, projectFolder: string) {
  const event = { hook_event_name: 'PreToolUse', cwd: projectFolder, tool_name: 'Bash', tool_input: { command } };
  return {
    line: commandLine('PreToolUse', hookCommand(target)),
    variables: { CLAUDE_PROJECT_DIR: projectFolder },
    input: JSON.stringify(event),
  };
}
