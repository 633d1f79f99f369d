import type { HookLocations, HostPaths } from '../guard/index.ts';
import type { PackEntry, Packs } from '../packs/index.ts';
import type { Environment, Span } from '../system/index.ts';
import type { HookConfig, RuleName } from './config.ts';
import type { EventName, HookEvent } from './event.ts';
import type { Transcript } from './transcript/transcript.ts';

/** A rule only says what is wrong. Its level, the loop limit and the form of the reply are applied afterwards. */
export interface HookRule {
  readonly name: RuleName;
  /** One sentence, shown where a user chooses rules. */
  readonly summary: string;
  /** The rule is called for these events only, and the installer wires no others. */
  readonly events: readonly EventName[];
  /** May throw: `decide` reports the failure, and before a tool call treats it as an objection. */
  check?(event: HookEvent, context: RuleContext): Objection | undefined;
  /** Text to add to what the agent knows. It never blocks. */
  brief?(): string;
}

/** Everything besides the event that a decision depends on. */
export interface HookContext {
  readonly host: Host;
  readonly config: HookConfig;
  readonly packs: Packs;
  readonly env: Environment;
  readonly projectFolder: string;
  /** The folder that the hook runs from, which an agent must leave alone. */
  readonly hookFolder: string;
  /** Opens the transcript that an event belongs to, if it can be read. A replay supplies an earlier state. */
  readonly openTranscript: (event: HookEvent) => Transcript | undefined;
  /** False for a past event, and in a workspace that is not trusted: the guard then looks at the transcript alone. */
  readonly readsDisk: boolean;
  readonly lookLimitMs: number;
  /** Gives the host time to write its transcript. */
  readonly sleep: (milliseconds: number) => void;
}

/** What the hook needs from the program that runs the agent. `hosts/` implements it. */
export interface Host {
  /** For the block log. */
  readonly name: string;
  /** The transcript of the agent that an event comes from, if it can be read. */
  readonly openTranscript: (event: HookEvent, env: Environment) => Transcript | undefined;
  /** The variables that the host sets, with which a command may name a path. */
  readonly variables: (projectFolder: string) => Environment;
  /** As far as it matters to a change of these paths. */
  readonly protectedPaths: (locations: HookLocations, changed: readonly string[]) => HostPaths;
  /** Whether a file of the host's holds secrets. The path has forward slashes and is relative to the project. */
  readonly isSecretPath: (path: string) => boolean;
  /** What a command of the host's own would do to the hook, as a verb. */
  readonly actionOnHook: (program: string, words: readonly string[]) => string | undefined;
  /** Whether a question may reach nobody, in which case the host denies the call. */
  readonly mayBeUnattended: (env: Environment) => boolean;
  /** For the user, when a session starts: what is wrong with the way that the host runs the hook. */
  readonly wiringNotices: (context: HookContext, enabled: readonly HookRule[]) => string[];
}

export interface RuleContext extends HookContext {
  /** Tells the user, and not the agent, something that they should know whatever the verdict. */
  readonly notify: (notice: string) => void;
  /** Records what the guard found when it looked at a command, for `explain` and the playground. */
  readonly noteLook: (text: string) => void;
}

export interface Objection {
  /** What is wrong, quoting the words at fault. It follows `BLOCKED: `. */
  readonly reason: string;
  /** What to do about it, one bullet each. Lines after a bullet's first are kept exactly as they are. */
  readonly repair: readonly string[];
  readonly triggers?: readonly Trigger[];
  /** A person may approve the action: at a prompt where the host can ask, or else with a code. */
  readonly approvable?: boolean;
  /** Warns even when the rule's level is `block`. */
  readonly warnOnly?: boolean;
}

/** Words that made a rule fire. A pack's `Hit` fits. */
export interface Trigger extends Partial<Span> {
  /** With `start` and `end`, the offsets are those of the event's whole message or command. */
  readonly text: string;
  readonly entry?: TriggerEntry;
}

export type TriggerEntry = Pick<PackEntry, 'pattern' | 'file' | 'line' | 'bundled' | 'why'>;

/** Such as `destructive/filesystem.txt:12`. A user's own pack has its whole path. */
export function placeOfEntry({ file, line }: TriggerEntry): string {
  return `${file}:${line}`;
}
