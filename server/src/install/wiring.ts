import { join } from 'node:path';
import type { HookConfig } from '../hook/config.ts';
import { EVENT_NAMES, type EventName } from '../hook/event.ts';
import { OLDEST_NODE } from '../hook/installation.ts';
import { RULES } from '../hook/rules/index.ts';
import { SHELL_TOOLS, WRITE_TOOLS } from '../hook/tool-call.ts';
import { shellWord } from '../system/text.ts';
import type { Target } from './target.ts';

/** One item of an event's list in Claude Code's settings. */
export interface HookGroup {
  readonly matcher?: string;
  readonly hooks: readonly { readonly type: 'command'; readonly command: string; readonly timeout: number }[];
}

const TIMEOUT_SECONDS = 15;

const MATCHERS: Partial<Record<EventName, string>> = {
  PreToolUse: [...SHELL_TOOLS, ...WRITE_TOOLS].join('|'),
  PostToolUse: WRITE_TOOLS.join('|'),
};

const PROJECT_HOOK = '.claude/truthgate/hook.cjs';

// Copilot sets no CLAUDE_PROJECT_DIR but starts in the project, and on Windows gives the line to PowerShell. This form
// works there too, where a path built from the variable would fail and so deny every tool call.
const PROJECT_COMMAND = `cd "\${CLAUDE_PROJECT_DIR:-.}"; node ${PROJECT_HOOK}`;

// On Windows, Claude Code may use Git Bash or PowerShell, which share no way to read a variable. It starts more slowly.
const ANY_SHELL_PROJECT_COMMAND = `node -e "require((process.env.CLAUDE_PROJECT_DIR||process.cwd())+'/${PROJECT_HOOK}')"`;

const NOT_RUNNING = `Truthgate is off: its hook did not start. It needs Node.js ${OLDEST_NODE} or later on the PATH.`;

/** The events that the enabled rules need. SessionStart is where a missing Node, a pause or a fault is first told. */
export function eventsNeeded(...levels: HookConfig['rules'][]): EventName[] {
  const enabled = RULES.filter(({ name }) => levels.some((rules) => rules[name] !== 'off'));
  const wanted = enabled.flatMap(({ events }) => events);
  return EVENT_NAMES.filter((event) => event === 'SessionStart' || wanted.includes(event));
}

/**
 * The commands that run a target's hook on this platform, the one to write first. A personal settings file gets the
 * whole path, because Claude Code also loads it when started in a subfolder.
 */
export function hookCommands({ scope, folder }: Target, platform = process.platform): [string, ...string[]] {
  const isWindows = platform === 'win32';
  if (scope === 'project')
    return isWindows ? [ANY_SHELL_PROJECT_COMMAND] : [PROJECT_COMMAND, ANY_SHELL_PROJECT_COMMAND];
  const path = join(folder, 'hook.cjs');
  return [isWindows ? `node "${path.replaceAll('\\', '/')}"` : `node ${shellWord(path)}`];
}

export function hookGroup(event: EventName, command: string, platform = process.platform): HookGroup {
  // Windows PowerShell has no `||`. There, Claude Code's own report of a failed hook has to do.
  const tellsOfFailure = event === 'SessionStart' && platform !== 'win32' && command !== ANY_SHELL_PROJECT_COMMAND;
  const fallback = tellsOfFailure ? ` || echo ${shellWord(JSON.stringify({ systemMessage: NOT_RUNNING }))}` : '';
  return {
    ...(event in MATCHERS ? { matcher: MATCHERS[event] } : {}),
    hooks: [{ type: 'command', command: command + fallback, timeout: TIMEOUT_SECONDS }],
  };
}
