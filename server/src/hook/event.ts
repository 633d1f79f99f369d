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
  /** The host would put a question about this action to a person. */
  readonly canAsk?: boolean;
  /** The main agent's transcript, also for an event inside a subagent. */
  readonly transcriptPath?: string;
  readonly subagent?: { readonly id: string; readonly transcriptPath?: string };
  /** Some Stop hook, ours or another, has already blocked in this turn. */
  readonly stopHookActive?: boolean;
  readonly shell?: ShellCall;
  /** The files that a write tool is about to change, or has changed, spelled as the host sent them. */
  readonly writtenPaths?: readonly string[];
  readonly task?: AgentTask;
  /** The commands that an agent framework says that it saw the agent run. */
  readonly commandsRun?: readonly string[];
}

export interface ShellCall {
  readonly command: string;
  readonly dialect: 'posix' | 'powershell';
}

export interface AgentTask {
  readonly id?: string;
  /** Subject, description and instructions, one to a line. */
  readonly text: string;
  /** The event names a team or a teammate. */
  readonly inTeam: boolean;
}

/** The event of an agent that ends its turn with `message`. */
export function closingEvent(message: string, cwd: string): HookEvent {
  return { name: 'Stop', cwd, message };
}

/** The event of an agent that is about to run `command`, with a person there to approve it. */
export function commandEvent(command: string, cwd: string, dialect: ShellCall['dialect'] = 'posix'): HookEvent {
  return { name: 'PreToolUse', cwd, message: '', canAsk: true, shell: { command, dialect } };
}

/** The event of an agent that is about to write a file, with a person there to approve it. */
export function writeEvent(path: string, cwd: string): HookEvent {
  return { name: 'PreToolUse', cwd, message: '', canAsk: true, writtenPaths: [path] };
}
