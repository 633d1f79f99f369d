export const EVENT_NAMES = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'TaskCreated',
  'TaskCompleted',
  'Stop',
  'SubagentStop',
] as const;

export type EventName = (typeof EVENT_NAMES)[number];

export const CLOSING_EVENTS: readonly EventName[] = ['Stop', 'SubagentStop'];

/** What happened, in one shape for every host. Rules never see a raw payload. */
export interface HookEvent {
  readonly name: EventName;
  /** Where the agent is now. It follows `cd`, so it need not be the project folder. */
  readonly cwd: string;
  /** The closing message, or a completed task's result. Empty when there is none. */
  readonly message: string;
  readonly sessionId?: string;
  readonly promptId?: string;
  /** The host's id for a tool call, which is the same for every copy of the hook. */
  readonly toolCallId?: string;
  /** The host would put a question about this action to a person. */
  readonly canAsk?: boolean;
  /** The main agent's transcript, also for an event inside a subagent. */
  readonly transcriptPath?: string;
  readonly subagent?: { readonly id: string; readonly transcriptPath?: string };
  /** Some Stop hook, ours or another, has already blocked in this turn. */
  readonly stopHookActive?: boolean;
  /** The host does not know yet whether the message closes the turn. If it does, the event is sent again. */
  readonly tentative?: boolean;
  /** From a host that may send one event to several of our entries: which event this is, and which entry got it. */
  readonly delivery?: { readonly eventId: string; readonly entry: string };
  readonly shell?: ShellCall;
  /** The files that a write tool is about to change, or has changed, spelled as the host sent them. */
  readonly writtenPaths?: readonly string[];
  /** What a tool other than the shell is about to send as the body of a pull request. */
  readonly pullRequestBody?: string;
  readonly task?: AgentTask;
  /** The commands that an agent framework says that it saw the agent run. */
  readonly commandsRun?: readonly string[];
}

export interface ShellCall {
  readonly command: string;
  readonly dialect: 'posix' | 'powershell';
  /** It may start in another folder than the event's, and the host does not say. */
  readonly isFolderHidden?: boolean;
}

export interface AgentTask {
  readonly id?: string;
  /** Subject, description and instructions, one to a line. */
  readonly text: string;
  /** The event names a team or a teammate. */
  readonly inTeam: boolean;
}

/** The event of an agent that ends its turn with `text`, or is about to run it or write to it with a person there. */
export function eventFor(kind: 'message' | 'command' | 'powershell' | 'write', text: string, cwd: string): HookEvent {
  if (kind === 'message') return { name: 'Stop', cwd, message: text };
  const call = { name: 'PreToolUse', cwd, message: '', canAsk: true } as const;
  if (kind === 'write') return { ...call, writtenPaths: [text] };
  return { ...call, shell: { command: text, dialect: kind === 'powershell' ? 'powershell' : 'posix' } };
}
