import { join } from 'node:path';
import type { EventName } from '../../hook/index.ts';
import { isSamePlace, isWithin, PROJECT_INSTALL_PATH } from '../../system/index.ts';
import { PULL_REQUEST_TOOL } from '../common.ts';
import { namedCommand } from '../wiring/command-line.ts';
import { TIMEOUT_SECONDS } from '../wiring/handlers.ts';
import { jsonWiring } from '../wiring/json-settings.ts';
import { checkoutAt } from '../wiring/repository.ts';
import { unreadFrom } from '../wiring/start-folder.ts';
import type { UserProject } from '../wiring/target.ts';
import { type AgentWiring, NO_TASKS, ok } from '../wiring/wiring.ts';
import { codexHome } from './home.ts';
import { CodexConfig, TRUST_STEP } from './trust.ts';

// Codex runs the line in the folder where it was started, and no variable names the project.
const IN_PROJECT = `node -e "for(d=process.cwd();!fs.existsSync(f=d+'/${PROJECT_INSTALL_PATH}/hook.cjs')&&d!=(d=path.dirname(d)););require(f)"`;

const EVENTS: Partial<Record<EventName, { readonly matcher?: string }>> = {
  SessionStart: {},
  UserPromptSubmit: {},
  PreToolUse: { matcher: `^(Bash|apply_patch)$|${PULL_REQUEST_TOOL.source}` },
  Stop: {},
  SubagentStop: {},
};

const LIMITS =
  'Codex cannot ask, so a destructive command is denied. It does not show the hook the folder of a command, or what ' +
  'is typed into a running shell.';

const { wiring, handlersOf, mistakesIn } = jsonWiring({
  entries(target, events) {
    const handler = { type: 'command', command: namedCommand(target, IN_PROJECT), timeout: TIMEOUT_SECONDS };
    return events.flatMap((event) => (EVENTS[event] ? { event, ...EVENTS[event], handler } : []));
  },
  sample: (command) => ({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }),
});

export const codexWiring: AgentWiring = {
  ...wiring,
  settingsPaths: hookFiles,
  traces: ({ env, projectFolder }) => ({
    program: 'codex',
    usersFolder: codexHome(env),
    inProject: [join(projectFolder, '.codex')],
  }),
  installNotes: () => [`Codex skips a new or changed hook without a word until you trust it. ${TRUST_STEP}`],
  examine(project, installs, startFolder) {
    const { projectFolder } = project;
    const mistakes = mistakesIn(Object.values(hookFiles(project)));
    const config = new CodexConfig(project);
    const plugin = config.plugin();
    if (installs.length === 0 && plugin === undefined) return { findings: mistakes };

    const faults = [
      ...config.switchFaults(),
      ...installs.flatMap((install) => config.trustFaults(install, handlersOf(install))),
      ...(plugin === undefined ? [] : config.pluginFaults(plugin)),
    ];
    const top = checkoutAt(startFolder);
    const isRead = isSamePlace(startFolder, projectFolder) || (top !== undefined && isWithin(top, projectFolder));
    return {
      runsOtherwise: plugin !== undefined,
      findings: [
        ...mistakes,
        ...(faults.length > 0
          ? faults
          : [ok(`Codex trusts the ${installs.length > 0 ? 'hook' : `plugin ${plugin ?? ''}`}.`)]),
        ...(isRead ? [] : unreadFrom(startFolder, installs, 'it looks upwards only inside a git repository')),
        ok(`${LIMITS} ${NO_TASKS}`),
      ],
    };
  },
};

function hookFiles({ env, projectFolder }: UserProject) {
  return { user: join(codexHome(env), 'hooks.json'), project: join(projectFolder, '.codex', 'hooks.json') };
}
