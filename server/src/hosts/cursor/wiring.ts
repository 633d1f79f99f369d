import { join } from 'node:path';
import type { EventName } from '../../hook/index.ts';
import { profileFolder } from '../../system/index.ts';
import { PULL_REQUEST_TOOL } from '../common.ts';
import { namedCommand } from '../wiring/command-line.ts';
import { type HookEntry, TIMEOUT_SECONDS } from '../wiring/handlers.ts';
import { jsonWiring } from '../wiring/json-settings.ts';
import type { UserProject } from '../wiring/target.ts';
import { type AgentWiring, NO_TASKS, ok } from '../wiring/wiring.ts';
import { HOOKS_FILE } from './host.ts';

/** What the journal is kept from. */
const JOURNAL = ['beforeSubmitPrompt', 'postToolUse', 'postToolUseFailure', 'afterFileEdit', 'afterAgentResponse'];

const ENTRIES: Partial<Record<EventName, readonly Pick<HookEntry, 'event' | 'matcher'>[]>> = {
  SessionStart: [{ event: 'sessionStart' }],
  PreToolUse: [
    { event: 'beforeShellExecution' },
    { event: 'preToolUse', matcher: `Write|Delete|${PULL_REQUEST_TOOL.source}` },
  ],
  Stop: [...JOURNAL, 'stop'].map((event) => ({ event })),
};

const LIMITS =
  "Cursor's part was written from its documentation, and has not been run. Cursor runs a project's hooks only in a " +
  "trusted workspace, which cannot be checked from here. A subagent's report is not judged.";

const { wiring, mistakesIn } = jsonWiring({
  isVersioned: true,
  allowsComments: true,
  entries(target, events) {
    const handler = { command: namedCommand(target), timeout: TIMEOUT_SECONDS };
    return events.flatMap((event) => ENTRIES[event] ?? []).map((entry) => ({ ...entry, handler, isBare: true }));
  },
  sample: (command) => ({ hook_event_name: 'beforeShellExecution', command }),
});

export const cursorWiring: AgentWiring = {
  ...wiring,
  settingsPaths: hookFiles,
  traces: ({ env, projectFolder }) => ({
    program: 'cursor-agent',
    usersFolder: join(profileFolder(env), '.cursor'),
    inProject: [join(projectFolder, '.cursor')],
  }),
  installNotes: () => [LIMITS],
  examine: (project, installs) => ({
    findings: [
      ...mistakesIn(Object.values(hookFiles(project))),
      ...(installs.length > 0 ? [ok(`${LIMITS} ${NO_TASKS}`)] : []),
    ],
  }),
};

function hookFiles({ env, projectFolder }: UserProject) {
  return { user: join(profileFolder(env), HOOKS_FILE), project: join(projectFolder, HOOKS_FILE) };
}
