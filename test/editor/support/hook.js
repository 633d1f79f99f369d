import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { CLI } from '../../support/programs.js';
import { pathOf } from './documents.js';
import { notification, palette, pick, toggle, webview } from './workbench.js';

export async function installHook() {
  await palette('Install Claude Hooks');
  await answerInstaller();
  await confirm('Install');
  await notification('The installed hook ran');
}

/** Chooses the scope, and gives each other question its first answer. */
export async function answerInstaller(scope = 'Project') {
  await pick('Who gets the hook?', scope);
  await toggle('Which rules should run?');
  await pick('What happens when a rule fires?', 'Block');
  await pick('disposable folder', 'Stop it too');
  await pick('goes around review', 'Let it through');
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

/** Runs `truthgate hooks …` in the project, as a user does in a terminal. */
export function hooksInTerminal(...args) {
  const { status, stderr } = spawnSync('node', [CLI, 'hooks', ...args], { cwd: pathOf(''), encoding: 'utf8' });
  assert.equal(status, 0, stderr);
}
