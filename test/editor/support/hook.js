import { spawnSync } from 'node:child_process';
import { pathOf } from './documents.js';
import { notification, palette, pick, toggle, webview } from './workbench.js';

/** Installs the hook for the project from the palette, giving each question its first answer. */
export async function installHook() {
  await palette('Install Claude Hooks');
  await pick('Who gets the hook?', 'Project');
  await toggle('Which rules should run?');
  await pick('What happens when a rule fires?', 'Block');
  await pick('disposable folder', 'Stop it too');
  await pick('goes around review', 'Let it through');
  await confirm('Install');
  await notification('The installed hook ran');
}

export async function uninstallHook() {
  await palette('Uninstall Claude Hooks');
  await confirm('Uninstall');
  await notification('The hook is uninstalled');
}

export function confirm(verb, answer = verb) {
  return answerPage(`${verb} the hook`, answer);
}

export async function answerPage(heading, answer) {
  const preview = await webview(heading);
  // The page closes under the click, so there is nothing to wait for in it.
  await preview
    .getByRole('button', { name: answer, exact: true })
    .evaluate((button) => setTimeout(() => button.click()));
}

/** What the installed hook tells Claude Code about a command, which is only ever text. */
export function installedHookOn(command) {
  const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command }, cwd: pathOf('') };
  const { stdout } = spawnSync('node', [pathOf('.claude/truthgate/hook.cjs')], {
    input: JSON.stringify(event),
    env: { ...process.env, CLAUDE_PROJECT_DIR: pathOf('') },
    encoding: 'utf8',
  });
  return stdout === '' ? 'allow' : (JSON.parse(stdout).hookSpecificOutput?.permissionDecision ?? 'warn');
}
