import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isWithin, orUndefined, PROJECT_INSTALL_PATH, readIfPresent, UserError } from '../../system/index.ts';
import { namedCommand } from '../wiring/command-line.ts';
import { checkoutAt } from '../wiring/repository.ts';
import { SKIP_LINTERS } from '../wiring/skip-linters.ts';
import { unreadFrom } from '../wiring/start-folder.ts';
import type { InstallTarget } from '../wiring/target.ts';
import { type AgentWiring, error, NO_TASKS, ok } from '../wiring/wiring.ts';
import { opencodeConfig, PLUGIN_FILE } from './host.ts';

const PROGRAM = 'hook-opencode.cjs';

const LIMITS =
  'An OpenCode plugin cannot ask, so a destructive command is denied. With --pure, OpenCode loads no plugin.';

/** The plugin takes every event, so the file is the same whatever the rules. */
export const opencodeWiring: AgentWiring = {
  settingsPaths: ({ env, projectFolder }) => ({
    user: join(opencodeConfig(env), PLUGIN_FILE),
    project: join(projectFolder, '.opencode', PLUGIN_FILE),
  }),
  traces: ({ env, projectFolder }) => ({
    program: 'opencode',
    usersFolder: opencodeConfig(env),
    inProject: ['.opencode', 'opencode.json'].map((name) => join(projectFolder, name)),
  }),
  hasHook,
  withHook(target) {
    if (existsSync(target.settingsPath) && !hasHook(target)) {
      throw new UserError(`${target.settingsPath} is another plugin than Truthgate's. Rename it, and install again.`);
    }
    return { settings: isAsInstalled(target) ? textOf(target) : pluginText(target) };
  },
  withoutHook: (target) => ({
    settings: hasHook(target) ? undefined : readIfPresent(target.settingsPath),
    putBack: [],
  }),
  miswired: (target) => ({ absent: [], altered: isAsInstalled(target) ? [] : ['every event'] }),
  sampleRun: (target, command, cwd) => ({
    line: namedCommand(target),
    variables: {},
    input: JSON.stringify({ hook_event_name: 'PreToolUse', cwd, tool_name: 'bash', tool_input: { command } }),
  }),
  installNotes: () => ['OpenCode loads plugins when it starts, so restart it.'],
  examine({ env, projectFolder }, installs, startFolder) {
    if (installs.length === 0) return { findings: [] };
    const switches = [
      'OPENCODE_PURE',
      ...(installs.every(({ scope }) => scope === 'project') ? ['OPENCODE_DISABLE_PROJECT_CONFIG'] : []),
    ];
    const isRead = isWithin(checkoutAt(startFolder) ?? projectFolder, projectFolder);
    return {
      findings: [
        ...switches
          .filter((name) => /^(?:1|true)$/i.test(env[name] ?? ''))
          .map((name) => error(`${name} is set, so OpenCode does not load the hook's plugin. Unset it.`)),
        ...(isRead ? [] : unreadFrom(startFolder, installs, 'it looks no further up than its git repository')),
        ok(`${LIMITS} ${NO_TASKS}`),
      ],
    };
  },
};

/** One declaration: Prettier would add or remove the semicolon of any other statement, even one that it is to ignore. */
function pluginText(target: InstallTarget): string {
  return `// Runs the Truthgate hook in OpenCode.
${SKIP_LINTERS}export async function Truthgate(input) {
  const plugin = await import(${JSON.stringify(importedPath(target))});
  return plugin.Truthgate(input);
}
`;
}

function importedPath({ scope, folder }: InstallTarget): string {
  return scope === 'user' ? pathToFileURL(join(folder, PROGRAM)).href : `../../${PROJECT_INSTALL_PATH}/${PROGRAM}`;
}

function textOf({ settingsPath }: InstallTarget): string {
  return orUndefined(() => readIfPresent(settingsPath)) ?? '';
}

function hasHook(target: InstallTarget): boolean {
  return textOf(target).includes(`truthgate/${PROGRAM}`);
}

/** A project's formatter may have changed its quotes, spaces and semicolon. */
function isAsInstalled(target: InstallTarget): boolean {
  const plain = (text: string) => text.replace(/^\s*\/\/.*$/gm, '').replace(/[\s;"']/g, '');
  return plain(textOf(target)) === plain(pluginText(target));
}
