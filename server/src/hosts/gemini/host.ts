import { join } from 'node:path';
import { type Decision, type HookEvent, replyText, userText } from '../../hook/index.ts';
import { asString, type Environment } from '../../system/index.ts';
import { type HostAdapter, jsonReply, type Reply } from '../adapter.ts';
import { DEFAULTS } from '../common.ts';
import { GEMINI_EVENTS, readEvent } from './event.ts';
import { geminiHome } from './home.ts';

const SYSTEM_SETTINGS: Partial<Record<string, string>> = {
  darwin: '/Library/Application Support/GeminiCli/settings.json',
  win32: 'C:/ProgramData/gemini-cli/settings.json',
};

export const gemini: HostAdapter = {
  ...DEFAULTS,
  name: 'gemini',
  recognises: ({ hook_event_name: name, timestamp }, env) =>
    /^(?:Before|After)[A-Z]/.test(asString(name) ?? '') ||
    (name === 'SessionStart' && timestamp !== undefined && env.GEMINI_PROJECT_DIR !== undefined),
  startFolder: (env) => env.GEMINI_PROJECT_DIR || undefined,
  readEvent,
  replyTo,
  reliesOnTranscript: true,
  variables: (projectFolder) => ({ GEMINI_PROJECT_DIR: projectFolder }),
  protectedPaths: ({ env, projectFolder }) => ({
    folderNames: ['.gemini'],
    entries: settingsPaths(env, projectFolder),
    switches: [trustedFoldersPath(env)],
  }),
};

/** Weakest first. Gemini reads a project's only in the folder where it starts. */
export function settingsPaths(env: Environment, startFolder: string): [user: string, project: string, system: string] {
  const system = SYSTEM_SETTINGS[process.platform] ?? '/etc/gemini-cli/settings.json';
  return [
    join(geminiHome(env), 'settings.json'),
    join(startFolder, '.gemini', 'settings.json'),
    env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || system,
  ];
}

export function trustedFoldersPath(env: Environment): string {
  return env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(geminiHome(env), 'trustedFolders.json');
}

/** Only the JSON counts: with any on stdout, Gemini ignores exit 2. */
function replyTo(event: HookEvent, decision: Decision): Reply {
  const reason = replyText(decision, event);
  const systemMessage = userText(decision);
  const additionalContext = decision.briefings.join('\n\n');
  return jsonReply({
    ...(reason && { decision: 'block', reason }),
    ...(additionalContext && { hookSpecificOutput: { hookEventName: GEMINI_EVENTS[event.name], additionalContext } }),
    ...(systemMessage && { systemMessage }),
  });
}
