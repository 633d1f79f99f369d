import { basename, join } from 'node:path';
import type { HookEvent } from '../../hook/index.ts';
import { asObject, asString, type JsonObject } from '../../system/index.ts';
import { type HostAdapter, jsonReply } from '../adapter.ts';
import { readEvent as readClaudeEvent } from '../claude/event.ts';
import { replyFields } from '../claude/reply.ts';
import { DEFAULTS, inFoldersAbove, shellCall } from '../common.ts';
import { patchedPaths } from '../patch.ts';
import { codexHome } from './home.ts';

/** Codex has Claude Code's events and replies. It runs the call if a reply asks, or has a key that it does not know. */
export const codex: HostAdapter = {
  ...DEFAULTS,
  name: 'codex',
  recognises: (payload) =>
    'turn_id' in payload || basename(asString(payload.transcript_path) ?? '').startsWith('rollout-'),
  readEvent,
  replyTo: (event, decision) => jsonReply(replyFields(event, decision)),
  protectedPaths({ env, projectFolder }) {
    const everyFile = (name: string) => [
      join(codexHome(env), name),
      ...inFoldersAbove(projectFolder, [`.codex/${name}`]),
    ];
    // config.toml can turn hooks off, and the user's holds the trust in each.
    return { folderNames: ['.codex'], entries: everyFile('hooks.json'), switches: everyFile('config.toml') };
  },
  actionOnHook: (program, words) => (program === 'codex' ? actionOfCodex(words.join(' ')) : undefined),
};

function readEvent(payload: JsonObject, fallbackCwd: string): HookEvent | undefined {
  const event = readClaudeEvent(payload, fallbackCwd);
  if (!event) return undefined;
  const command = asString(asObject(payload.tool_input).command);
  return {
    ...event,
    promptId: asString(payload.turn_id),
    canAsk: false,
    // The turn's id is enough to count by, also when it was another hook that blocked.
    stopHookActive: event.stopHookActive ? undefined : false,
    // The event lacks the command's `workdir`.
    ...(event.shell && shellCall(command, true)),
    ...(payload.tool_name === 'apply_patch' && { writtenPaths: patchedPaths(command ?? '') }),
  };
}

function actionOfCodex(line: string): string | undefined {
  if (/ features disable (?:codex_)?hooks(?: |$)/.test(line)) return 'disable';
  return / plugins? (?:marketplace )?(?:remove|rm|uninstall) (?:.* )?truthgate(?:[@ ]|$)/.test(line)
    ? 'uninstall'
    : undefined;
}
