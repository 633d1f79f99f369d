import { join } from 'node:path';
import type { EventName } from '../../hook/index.ts';
import { asArray, asString, isSamePlace, isWithin, realPlace } from '../../system/index.ts';
import { hasHook, settingsOf } from '../claude/wiring/settings.ts';
import { PULL_REQUEST_TOOL } from '../common.ts';
import { namedCommand } from '../wiring/command-line.ts';
import { TIMEOUT_SECONDS } from '../wiring/handlers.ts';
import { jsonWiring, valueIn } from '../wiring/json-settings.ts';
import { checkoutAt, repositoryAt } from '../wiring/repository.ts';
import { unreadFrom } from '../wiring/start-folder.ts';
import type { UserProject } from '../wiring/target.ts';
import { type AgentWiring, type DoctorFinding, error, NO_TASKS, ok } from '../wiring/wiring.ts';
import { copilotHome } from './home.ts';
import { HOOK_FILE, PROJECT_SETTINGS, USER_SETTINGS } from './host.ts';

/** Copilot maps a list of Claude Code's tools to its own. */
const MATCHERS: Partial<Record<EventName, readonly (string | undefined)[]>> = {
  SessionStart: [undefined],
  UserPromptSubmit: [undefined],
  PreToolUse: ['Bash|Edit|Write', `.*${PULL_REQUEST_TOOL.source}`],
  Stop: [undefined],
  SubagentStop: [undefined],
};

const TRUST_STEP =
  'Start Copilot CLI here, and when it asks whether you trust the folder, have it remember that you do.';

const ONLY_TOP = 'it reads hooks only at the top of the git repository';

const { wiring, mistakesIn } = jsonWiring({
  isVersioned: true,
  entries(target, events) {
    const handler = { type: 'command', command: namedCommand(target), timeoutSec: TIMEOUT_SECONDS };
    return events.flatMap((event) =>
      (MATCHERS[event] ?? []).map((matcher) => ({ event, matcher, handler, isBare: true })),
    );
  },
  sample: (command) => ({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }),
});

export const copilotWiring: AgentWiring = {
  ...wiring,
  settingsPaths: hookFiles,
  traces: ({ env, projectFolder }) => ({
    program: 'copilot',
    usersFolder: copilotHome(env),
    inProject: ['hooks', 'copilot'].map((name) => join(projectFolder, '.github', name)),
  }),
  installNotes(project, { scope }) {
    if (scope === 'user') return [];
    if (!readsProject(project, project.projectFolder))
      return [`Copilot CLI will not run this, as ${ONLY_TOP}. Install it there.`];
    return isTrusted(project)
      ? []
      : [`Copilot CLI skips a project's hooks without a word until you trust it. ${TRUST_STEP}`];
  },
  examine(project, installs, startFolder) {
    const mistakes = mistakesIn(Object.values(hookFiles(project)));
    const borrowed = settingsOf(project).find((settings) => settings.scope !== 'user' && hasHook(settings));
    const inProject = installs.find(({ scope }) => scope !== 'user') ?? borrowed;
    if (installs.length === 0 && !borrowed) return { findings: mistakes };

    const isRead = readsProject(project, startFolder);
    const hasUsers = installs.some(({ scope }) => scope === 'user');
    const untrusted = `Copilot CLI does not trust ${project.projectFolder}, so it skips ${inProject?.settingsPath ?? ''} without a word. ${TRUST_STEP}`;
    const faults = [
      ...switchFaults(project),
      ...(inProject && !isTrusted(project) && (inProject !== borrowed || !hasUsers) ? [error(untrusted)] : []),
      ...(isRead
        ? []
        : unreadFrom(
            startFolder,
            installs.length === 0 && borrowed ? [{ ...borrowed, agent: 'copilot' }] : installs,
            ONLY_TOP,
          )),
    ];
    return {
      findings: [
        ...mistakes,
        ...faults,
        ok(`Copilot CLI asks before a destructive command, and denies it when run with -p. ${NO_TASKS}`),
      ],
      borrows: installs.length === 0,
    };
  },
};

function hookFiles({ env, projectFolder }: UserProject) {
  return { user: join(copilotHome(env), HOOK_FILE), project: join(projectFolder, '.github', HOOK_FILE) };
}

function readsProject({ projectFolder }: UserProject, startFolder: string): boolean {
  return isSamePlace(checkoutAt(startFolder) ?? startFolder, projectFolder);
}

function isTrusted({ env, projectFolder }: UserProject): boolean {
  const trusted = USER_SETTINGS.map((name) => valueIn(join(copilotHome(env), name)))
    .flatMap((settings) => asArray(settings.trustedFolders ?? settings.trusted_folders))
    .flatMap((folder) => asString(folder) ?? []);
  const places = [projectFolder, repositoryAt(projectFolder) ?? projectFolder].map(realPlace);
  return (
    env.COPILOT_ALLOW_ALL === 'true' ||
    trusted.some((folder) => places.some((place) => isWithin(realPlace(folder), place)))
  );
}

function switchFaults(project: UserProject): DoctorFinding[] {
  const { env, projectFolder } = project;
  const settings = [
    ...USER_SETTINGS.map((name) => join(copilotHome(env), name)),
    ...PROJECT_SETTINGS.map((name) => join(projectFolder, name)),
  ];
  const deciding = settings.findLast((path) => typeof valueIn(path).disableAllHooks === 'boolean');
  return [...(deciding === undefined ? [] : [deciding]), ...Object.values(hookFiles(project))]
    .filter((path) => valueIn(path).disableAllHooks === true)
    .map((path) => error(`${path}: "disableAllHooks" is true, so Copilot CLI does not run the hook. Remove it.`));
}
