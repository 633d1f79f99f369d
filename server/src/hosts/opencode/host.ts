import { join, resolve } from 'node:path';
import { EVENT_NAMES, type HookEvent, replyText, userText } from '../../hook/index.ts';
import { asObject, asString, configHome, type Environment, type JsonObject } from '../../system/index.ts';
import { type HostAdapter, jsonReply } from '../adapter.ts';
import { DEFAULTS, inFoldersAbove, pullRequestCall } from '../common.ts';
import { patchedPaths } from '../patch.ts';
import type { PluginReply } from './plugin/contract.ts';

export const PLUGIN_FILE = 'plugins/truthgate.js';

/** OpenCode has no command hooks. Our plugin sends its events, and acts on the replies. */
export const opencode: HostAdapter = {
  ...DEFAULTS,
  name: 'opencode',
  recognises: () => false,
  readEvent,
  requestHistory: ({ has_more: hasMore }) =>
    hasMore === true ? jsonReply({ needsHistory: true } satisfies PluginReply) : undefined,
  replyTo(event, decision) {
    const reply: PluginReply = {
      reason: replyText(decision, event),
      notice: userText(decision),
      briefing: decision.briefings.join('\n\n'),
    };
    return jsonReply(Object.fromEntries(Object.entries(reply).filter(([, text]) => text !== '')));
  },
  protectedPaths: ({ env, projectFolder }) => ({
    folderNames: ['.opencode', 'opencode', 'plugins'],
    switches: [],
    entries: [join(opencodeConfig(env), PLUGIN_FILE), ...inFoldersAbove(projectFolder, [`.opencode/${PLUGIN_FILE}`])],
  }),
};

export function opencodeConfig(env: Environment): string {
  return join(configHome(env), 'opencode');
}

function readEvent(payload: JsonObject, fallbackCwd: string): HookEvent | undefined {
  const name = EVENT_NAMES.find((known) => known === payload.hook_event_name);
  if (name === undefined) return undefined;
  const sessionId = asString(payload.session_id);
  const eventId = asString(payload.event_id);
  const tentative = payload.tentative === true;
  const cwd = asString(payload.cwd) || fallbackCwd;
  return {
    ...{ name, cwd, sessionId, tentative },
    message: asString(payload.message) ?? '',
    promptId: asString(payload.turn_id),
    ...(eventId !== undefined && { delivery: { eventId: `${eventId} ${String(tentative)}`, entry: '' } }),
    ...callOf(asString(payload.tool_name) ?? '', asObject(payload.tool_input), cwd),
  };
}

function callOf(tool: string, input: JsonObject, cwd: string): Partial<HookEvent> {
  const [command, path, patch] = [input.command, input.filePath, input.patchText].map(asString);
  if (tool === 'bash' && command !== undefined) {
    return { cwd: resolve(cwd, asString(input.workdir) ?? ''), shell: { command, dialect: 'posix' } };
  }
  if (/^(?:write|edit|multiedit)$/.test(tool) && path !== undefined) return { writtenPaths: [path] };
  return patch === undefined ? pullRequestCall(tool, input) : { writtenPaths: patchedPaths(patch) };
}
