// What the plugin uses of OpenCode's interface, and what it exchanges with the hook.

export interface Part {
  readonly type: string;
  readonly text?: string;
  readonly synthetic?: boolean;
  readonly tool?: string;
  readonly state?: { readonly metadata?: { readonly sessionId?: string } };
}

export interface MessageInfo {
  readonly id: string;
  readonly sessionID: string;
  readonly role: 'user' | 'assistant';
  readonly agent?: string;
  readonly model?: { readonly providerID: string; readonly modelID: string; readonly variant?: string };
  /** Why the model ended its reply. Absent while it is still being written. */
  readonly finish?: string;
  /** `true` on the reply that a compaction asked for. */
  readonly summary?: unknown;
  readonly [other: string]: unknown;
}

export interface Message {
  readonly info: MessageInfo;
  readonly parts: Part[];
}

interface InSession {
  readonly path: { readonly id: string };
}

export interface Client {
  readonly session: {
    readonly get: (request: InSession) => Promise<{ data?: { parentID?: string } }>;
    readonly messages: (request: InSession & { query: { limit: number } }) => Promise<{ data?: Message[] }>;
    readonly prompt: (request: InSession & { body: object }) => Promise<unknown>;
  };
  readonly tui: { readonly showToast: (request: { body: object }) => Promise<unknown> };
}

export interface PluginReply {
  /** For the agent: why it is stopped. */
  readonly reason?: string;
  /** For the user. */
  readonly notice?: string;
  readonly briefing?: string;
  /** Nothing was decided: the event is to be sent again with the session's history. */
  readonly needsHistory?: boolean;
}
