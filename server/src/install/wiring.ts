import {
  EVENT_NAMES,
  type EventName,
  type HookHandler,
  type HookConfig,
  RULES,
  SHELL_TOOLS,
  WRITE_TOOLS,
} from '../hook/index.ts';
import { commandLine } from './command-line.ts';

/** One item of an event's list in Claude Code's settings. */
export interface HookGroup {
  readonly matcher?: string;
  readonly hooks: readonly { readonly type: 'command'; readonly command: string; readonly timeout: number }[];
}

const TIMEOUT_SECONDS = 15;

const MATCHERS: Partial<Record<EventName, string>> = {
  PreToolUse: [...SHELL_TOOLS, ...WRITE_TOOLS].join('|'),
  PostToolUse: WRITE_TOOLS.join('|'),
};

/** The events that the enabled rules need. SessionStart is where a missing Node, a pause or a fault is first told. */
export function eventsNeeded(...levels: HookConfig['rules'][]): EventName[] {
  const enabled = RULES.filter(({ name }) => levels.some((rules) => rules[name] !== 'off'));
  const wanted = enabled.flatMap(({ events }) => events);
  return EVENT_NAMES.filter((event) => event === 'SessionStart' || wanted.includes(event));
}

export function hookGroup(event: EventName, command: string): HookGroup {
  return {
    ...(event in MATCHERS ? { matcher: MATCHERS[event] } : {}),
    hooks: [{ type: 'command', command: commandLine(event, command), timeout: TIMEOUT_SECONDS }],
  };
}

/** Whether a handler is called, and can block, on all that the hook needs to see of an event. */
export function listensTo(event: EventName, handler: HookHandler): boolean {
  return handler.event === event && handler.matcher === MATCHERS[event] && !handler.isHampered;
}
