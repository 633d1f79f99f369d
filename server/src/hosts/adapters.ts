import { readFileSync } from 'node:fs';
import type { Host } from '../hook/index.ts';
import { type Environment, hasContent, type JsonObject } from '../system/index.ts';
import type { HostAdapter } from './adapter.ts';
import { claudeCode, pluginFolders } from './claude/host.ts';
import { codex } from './codex/host.ts';
import { copilot } from './copilot/host.ts';
import { cursor } from './cursor/host.ts';
import { gemini } from './gemini/host.ts';
import { opencode } from './opencode/host.ts';

/** The first that recognises a payload reads it. */
const ADAPTERS = [claudeCode, cursor, codex, gemini, copilot, opencode];

/** Most changes are far from any agent's settings, and then none of those has to be read. */
const AGENTS_PATH = /claude|codex|gemini|copilot|opencode|cursor|\.github|[*?[]/i;

export function adapterNamed(name: string | undefined): HostAdapter | undefined {
  return ADAPTERS.find((adapter) => adapter.name === name);
}

/** Claude Code's takes an event that no host sent, such as one that `judge` makes up. */
export function hostOf(payload: JsonObject, env: Environment): HostAdapter {
  return ADAPTERS.find((adapter) => adapter.recognises(payload, env)) ?? claudeCode;
}

/** A host for the rules. No agent may take the hook out of another, whose settings are else its to edit. */
export function asHost(adapter: HostAdapter, openTranscript: Host['openTranscript']): Host {
  const others = ADAPTERS.filter((other) => other !== adapter);
  return {
    ...adapter,
    openTranscript,
    protectedPaths(locations, changed) {
      const mayTouchOthers = changed.some((path) => AGENTS_PATH.test(path));
      const theirs = mayTouchOthers ? others.map((other) => other.protectedPaths(locations)) : [];
      const all = [adapter.protectedPaths(locations), ...theirs.filter(({ entries }) => entries.some(namesHook))];
      return {
        folderNames: [...new Set(['.claude', ...all.flatMap(({ folderNames }) => folderNames)])],
        files: pluginFolders(locations),
        wiring: all.flatMap(({ entries, switches }) => [...entries, ...switches]),
      };
    },
    isSecretPath: (path) => ADAPTERS.some((each) => each.isSecretPath(path)),
    actionOnHook: (program, words) => ADAPTERS.map((each) => each.actionOnHook(program, words)).find(Boolean),
  };
}

/** Whether a settings file or a plugin has an entry of ours, whatever else may be wrong with it. */
export function namesHook(path: string): boolean {
  // A file that was saved as UTF-16 has a NUL beside each letter.
  return hasContent(path) && /truthgate[/\\]+hook[.-]/.test(readFileSync(path, 'utf8').replaceAll('\0', ''));
}
