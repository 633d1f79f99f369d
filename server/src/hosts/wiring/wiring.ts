import { enabledRules, EVENT_NAMES, type EventName, type HookConfig, type RuleName } from '../../hook/index.ts';
import type { Environment } from '../../system/index.ts';
import type { InstallTarget, Scope, UserProject } from './target.ts';

/** How the hook gets into one agent's settings and out again, and what can keep that agent from running it. */
export interface AgentWiring {
  /** The file that an install writes, for each scope that the agent has. */
  readonly settingsPaths: (project: UserProject) => Readonly<Partial<Record<Scope, string>>>;
  readonly traces: (project: UserProject) => Traces;
  /** It never throws: settings that the agent cannot read run no hook. */
  readonly hasHook: (target: InstallTarget) => boolean;
  /** The texts after an install for these events. Settings that the agent could not use are a UserError. */
  readonly withHook: (target: InstallTarget, events: readonly EventName[], replaceNoVibes: boolean) => WiredTexts;
  /** The text after an uninstall, unless the file is to go, and the Bash hooks that it puts back. */
  readonly withoutHook: (target: InstallTarget) => { readonly settings?: string; readonly putBack: RuleName[] };
  /** Of these events, the agent's names for those that it does not send to the hook as after an install. */
  readonly miswired: (target: InstallTarget, events: readonly EventName[]) => Miswired;
  /** How the agent would run the hook before a shell command. */
  readonly sampleRun: (target: InstallTarget, command: string, projectFolder: string) => SampleRun;
  /** What a user should know or do, beyond the files that an install changes. */
  readonly installNotes: (project: UserProject, target: InstallTarget, replaceNoVibes: boolean) => string[];
  /** `installs` are the project's, and `startFolder` is where the agent would be started. */
  readonly examine: (project: UserProject, installs: readonly InstallTarget[], startFolder: string) => Examination;
}

/** What shows that an agent is in use. */
export interface Traces {
  readonly program: string;
  readonly usersFolder: string;
  readonly inProject: readonly string[];
}

export interface WiredTexts {
  readonly settings: string;
  readonly undo?: string | undefined;
  /** The Bash hooks in the file that ours can replace. */
  readonly replaceable?: readonly RuleName[];
}

export interface Miswired {
  readonly absent: readonly string[];
  readonly altered: readonly string[];
}

export interface SampleRun {
  readonly line: string;
  readonly variables: Environment;
  readonly input: string;
}

export interface Examination {
  /** It has the hook without an install, as by a plugin. */
  readonly runsOtherwise?: boolean;
  /** Other agents read its settings too, so a fault in them matters even to someone who does not have it. */
  readonly sharesSettings?: boolean;
  /** It gets the hook only by another agent's settings, so the findings matter only to someone who uses it. */
  readonly borrows?: boolean;
  /** Those of the installs that the agent does not run, as it runs another copy in their place. */
  readonly replaced?: readonly InstallTarget[];
  readonly findings: readonly DoctorFinding[];
}

export interface DoctorFinding {
  /** An `error` means that the hook, or a part of it, is not protecting the user. */
  readonly level: 'ok' | 'warning' | 'error';
  /** What is so, what follows and what to do. A command to run stands in backticks. */
  readonly message: string;
  /** Of a warning that changes what can be said of the whole hook. */
  readonly state?: 'paused' | 'outdated' | 'warn-only';
}

/** The events that the enabled rules need. SessionStart is where a missing Node, a pause or a fault is first reported. */
export function eventsNeeded(configs: readonly HookConfig[]): EventName[] {
  const wanted = configs.flatMap(enabledRules).flatMap(({ events }) => events);
  return EVENT_NAMES.filter((event) => event === 'SessionStart' || wanted.includes(event));
}

/** Only Claude Code tells a hook of an agent's tasks. */
export const NO_TASKS = 'It has no task events, so task-ownership and task-evidence do not apply.';

export function ok(message: string): DoctorFinding {
  return { level: 'ok', message };
}

export function warning(message: string): DoctorFinding {
  return { level: 'warning', message };
}

export function stateWarning(state: DoctorFinding['state'], message: string): DoctorFinding {
  return { ...warning(message), state };
}

export function error(message: string): DoctorFinding {
  return { level: 'error', message };
}
