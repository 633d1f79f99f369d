import type { Decision, HookEvent, Host } from '../hook/index.ts';
import type { Environment, JsonObject } from '../system/index.ts';

/** One host: what the rules need from it, and the translation of its events and replies. */
export interface HostAdapter extends Host {
  readonly recognises: (payload: JsonObject) => boolean;
  /** The folder where the host was started, if it tells. */
  readonly startFolder: (env: Environment) => string | undefined;
  /** An event that the hook does not judge gives `undefined`. */
  readonly readEvent: (payload: JsonObject, fallbackCwd: string) => HookEvent | undefined;
  readonly replyTo: (event: HookEvent, decision: Decision) => Reply;
}

/** What the hook's process prints and exits with. */
export interface Reply {
  readonly stdout: string;
  readonly stderr: string;
  /** Never 1: hosts read that as a broken hook, and Copilot CLI then denies the tool call. */
  readonly exitCode: 0 | 2;
}
