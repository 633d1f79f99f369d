import type { HookLocations, HostPaths } from '../guard/index.ts';
import type { Decision, HookEvent, Host } from '../hook/index.ts';
import type { Environment, JsonObject } from '../system/index.ts';
import type { AgentName } from './names.ts';

/** One host's events, replies and paths. Its transcript is read elsewhere, so that a tool call need not load that. */
export interface HostAdapter extends Omit<Host, 'openTranscript' | 'protectedPaths'> {
  readonly name: AgentName;
  readonly protectedPaths: (locations: HookLocations) => HostSettings;
  /** For an entry that names no host, such as one in Claude Code's settings that another agent has picked up. */
  readonly recognises: (payload: JsonObject, env: Environment) => boolean;
  /** The folder where the host was started, if it tells. */
  readonly startFolder: (env: Environment) => string | undefined;
  /** An event that the hook does not judge gives `undefined`. */
  readonly readEvent: (payload: JsonObject, fallbackCwd: string) => HookEvent | undefined;
  readonly replyTo: (event: HookEvent, decision: Decision, env: Environment) => Reply;
  /** Its events hold no closing message and do not tell one turn from the next, so the transcript must. */
  readonly reliesOnTranscript?: boolean;
  /** For an event that came without its session's history, the reply that has it sent again with that. */
  readonly requestHistory?: (payload: JsonObject) => Reply | undefined;
  /** It may run several of our entries for one event, and takes the strictest reply. */
  readonly mayRepeatEvents?: boolean;
  /** Keeps what an event tells, for a host whose own transcript cannot be read. */
  readonly remember?: (payload: JsonObject, env: Environment) => void;
  /** Whether an event that came by Claude Code's settings is left to the host's own entry for the same copy. */
  readonly leavesToOwnEntry?: (event: HookEvent, hookFolder: string, env: Environment) => boolean;
}

export interface HostSettings extends Pick<HostPaths, 'folderNames'> {
  /** The files that an install for this host writes. */
  readonly entries: readonly string[];
  /** Those that can turn its hooks off, or that it reads besides. */
  readonly switches: readonly string[];
}

/** What the hook's process prints and exits with. */
export interface Reply {
  readonly stdout: string;
  readonly stderr: string;
  /** Never 1: hosts read that as a broken hook, and Copilot CLI then denies the tool call. */
  readonly exitCode: 0 | 2;
}

/** What the hook's process was given. */
export interface HookInput {
  readonly text: string;
  readonly overLimit: boolean;
  /** The last word of the installed command, which names the host in every entry but Claude Code's. */
  readonly lastWord?: string | undefined;
}

export const NO_REPLY: Reply = { stdout: '', stderr: '', exitCode: 0 };

/** Each object that is not empty, as a line of JSON. */
export function jsonReply(...outputs: readonly JsonObject[]): Reply {
  const lines = outputs.filter((output) => Object.keys(output).length > 0).map((each) => `${JSON.stringify(each)}\n`);
  return { ...NO_REPLY, stdout: lines.join('') };
}
