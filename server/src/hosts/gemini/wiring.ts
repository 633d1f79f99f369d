import { dirname, join } from 'node:path';
import { asArray, asObject, isSamePlace, isWithin, realPlace } from '../../system/index.ts';
import { PULL_REQUEST_TOOL } from '../common.ts';
import { namedCommand } from '../wiring/command-line.ts';
import { type HookHandler, TIMEOUT_SECONDS } from '../wiring/handlers.ts';
import { jsonWiring, valueIn } from '../wiring/json-settings.ts';
import { unreadFrom } from '../wiring/start-folder.ts';
import type { UserProject } from '../wiring/target.ts';
import { type AgentWiring, type DoctorFinding, error, NO_TASKS, ok, warning } from '../wiring/wiring.ts';
import { GEMINI_EVENTS, REPORT_TOOL, SHELL_TOOL, WRITE_TOOLS } from './event.ts';
import { geminiHome } from './home.ts';
import { settingsPaths, trustedFoldersPath } from './host.ts';

const TOOLS = `^(${[SHELL_TOOL, ...WRITE_TOOLS, REPORT_TOOL].join('|')})$|${PULL_REQUEST_TOOL.source}`;

const ONLY_START_FOLDER = "it reads a project's settings only in the folder where it starts";
const LIMITS = 'Gemini CLI does not tell the hook whether a person can be asked, so a destructive command is denied.';

const { wiring, handlersOf, mistakesIn } = jsonWiring({
  allowsComments: true,
  entries(target, events) {
    const handler = {
      name: 'truthgate',
      type: 'command',
      command: namedCommand(target),
      timeout: TIMEOUT_SECONDS * 1000,
    };
    // A subagent's report is a tool call.
    const needed = new Set(events.map((event) => (event === 'SubagentStop' ? 'PreToolUse' : event)));
    needed.delete('PostToolUse');
    return [...needed].flatMap((name) => {
      const event = GEMINI_EVENTS[name];
      return event === undefined ? [] : { event, matcher: name === 'PreToolUse' ? TOOLS : undefined, handler };
    });
  },
  sample: (command) => ({ hook_event_name: 'BeforeTool', tool_name: SHELL_TOOL, tool_input: { command } }),
});

export const geminiWiring: AgentWiring = {
  ...wiring,
  settingsPaths({ env, projectFolder }) {
    const [user, project] = settingsPaths(env, projectFolder);
    return { user, project };
  },
  traces: ({ env, projectFolder }) => ({
    program: 'gemini',
    usersFolder: geminiHome(env),
    inProject: [join(projectFolder, '.gemini')],
  }),
  installNotes: (_, { scope }) =>
    scope === 'user'
      ? []
      : [
          `Gemini CLI runs no hook when you start it in a subfolder, as ${ONLY_START_FOLDER}. An install with --scope user covers that.`,
        ],
  examine(project, installs, startFolder) {
    const mistakes = mistakesIn(settingsPaths(project.env, project.projectFolder));
    if (installs.length === 0) return { findings: mistakes };
    const start = { ...project, projectFolder: startFolder };
    return {
      findings: [
        ...mistakes,
        ...switchFaults(start, installs.flatMap(handlersOf)),
        ...trustFaults(start),
        ...(isSamePlace(startFolder, project.projectFolder)
          ? []
          : unreadFrom(startFolder, installs, ONLY_START_FOLDER)),
        ok(`${LIMITS} ${NO_TASKS}`),
      ],
    };
  },
};

function switchFaults({ env, projectFolder }: UserProject, handlers: readonly HookHandler[]): DoctorFinding[] {
  const layers = settingsPaths(env, projectFolder).map((path) => {
    const { enabled, disabled } = asObject(valueIn(path).hooksConfig);
    return { path, enabled, disabled: asArray(disabled) };
  });
  const deciding = layers.findLast(({ enabled }) => enabled !== undefined);
  if (deciding?.enabled === false) {
    return [error(`${deciding.path}: "hooksConfig.enabled" is false, so Gemini CLI runs no hook. Remove it.`)];
  }
  return layers
    .filter(({ disabled }) => handlers.some(({ fields, command }) => disabled.includes(fields.name ?? command)))
    .map(({ path }) =>
      error(`${path}: "hooksConfig.disabled" lists the hook, so Gemini CLI does not run it. Take it out.`),
    );
}

/** The rule with the longest path decides. With none, Gemini asks before it does anything. */
function trustFaults({ env, projectFolder }: UserProject): DoctorFinding[] {
  const [user] = settingsPaths(env, projectFolder);
  const isOn = asObject(asObject(valueIn(user).security).folderTrust).enabled !== false;
  if (!isOn || env.GEMINI_CLI_TRUST_WORKSPACE === 'true') return [];
  const [, level] =
    Object.entries(valueIn(trustedFoldersPath(env)))
      .filter(([path, kind]) =>
        isWithin(realPlace(kind === 'TRUST_PARENT' ? dirname(path) : path), realPlace(projectFolder)),
      )
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  if (level === undefined)
    return [warning(`Gemini CLI will ask whether you trust ${projectFolder}, and runs no hook unless you do.`)];
  if (level !== 'DO_NOT_TRUST') return [];
  return [
    error(
      `Gemini CLI does not trust ${projectFolder}, so it runs no hook there. To change that, use /permissions in it.`,
    ),
  ];
}
