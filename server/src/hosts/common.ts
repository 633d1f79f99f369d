// What the hosts other than Claude Code have in common.
import { dirname, join } from 'node:path';
import type { HookEvent } from '../hook/index.ts';
import { asString, type JsonObject } from '../system/index.ts';
import type { HostAdapter } from './adapter.ts';

/** The tools of GitHub's MCP server and GitLab's. Each host puts the server's name in front in its own way. */
export const PULL_REQUEST_TOOL = /(create|update)_(pull|merge)_request$/;

export const DEFAULTS = {
  startFolder: () => undefined,
  variables: () => ({}),
  isSecretPath: () => false,
  actionOnHook: () => undefined,
  mayBeUnattended: () => false,
  wiringNotices: () => [],
  mayRepeatEvents: true,
} satisfies Partial<HostAdapter>;

/** On Windows these hosts run PowerShell, whatever the tool is called. */
export function shellCall(command: string | undefined, isFolderHidden = false): Pick<HookEvent, 'shell'> {
  const dialect = process.platform === 'win32' ? 'powershell' : 'posix';
  return command === undefined ? {} : { shell: { command, dialect, ...(isFolderHidden && { isFolderHidden }) } };
}

export function pullRequestCall(tool: string, input: JsonObject): Pick<HookEvent, 'pullRequestBody'> {
  return PULL_REQUEST_TOOL.test(tool) ? { pullRequestBody: asString(input.body ?? input.description) } : {};
}

/** The files of these names in a folder and in each one above it, for a host that looks upwards for its settings. */
export function inFoldersAbove(folder: string, names: readonly string[]): string[] {
  const here = names.map((name) => join(folder, name));
  return folder === dirname(folder) ? here : [...here, ...inFoldersAbove(dirname(folder), names)];
}
