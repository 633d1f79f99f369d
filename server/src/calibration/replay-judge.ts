import { isAbsolute } from 'node:path';
import {
  decide,
  type Decision,
  faultsOf,
  findProjectFolder,
  type HookConfig,
  type LoadedContext,
  noticeOfRuleOff,
  type RuleName,
  rulesSwitchedOff,
  strictest,
  type Transcript,
  wasJudged,
} from '../hook/index.ts';
import { contextsInForce } from '../hosts/index.ts';
import type { AgentAction } from './hook-sample.ts';
import type { WorkOptions } from './results.ts';

/** Where an agent was when it acted, and what had happened by then. */
export interface ActionContext {
  readonly cwd?: string;
  readonly projectFolder?: string;
  readonly transcript?: Transcript;
}

export interface ReplayOptions extends Pick<WorkOptions, 'env' | 'projectFolder'> {
  /** Levels that replace the configured ones. */
  readonly rules?: Partial<HookConfig['rules']>;
}

export interface ReplayedDecision extends Decision {
  /** False when no rule is on for the action, or one broke down: then `allow` says nothing about it. */
  readonly judged: boolean;
}

const TRANSCRIPT_IGNORED = 'The config sets "evidence" to "message", so claims were not held against the transcript.';

/** The hook as a project has it today, for judging past actions. Audit, calibrate and judge share it, so they agree. */
export class ReplayJudge {
  readonly projectFolder: string;
  /** One for each installed copy, as a project's and the user's can both run. */
  private readonly contexts: readonly LoadedContext[];
  private readonly notices = new Set<string>();
  private readonly switchedOff = new Set<RuleName>();

  constructor({ env, projectFolder, rules }: ReplayOptions) {
    this.projectFolder = findProjectFolder(projectFolder, env);
    this.contexts = contextsInForce({ env, projectFolder: this.projectFolder }).map((context) => ({
      ...context,
      config: { ...context.config, rules: { ...context.config.rules, ...rules } },
    }));
  }

  /** The strictest copy's decision. */
  judge(action: AgentAction, where: ActionContext): ReplayedDecision {
    const decisions = this.contexts.map((each) => {
      const context = contextAt(each, where);
      return decide({ ...action, cwd: where.cwd || context.projectFolder }, context);
    });
    for (const notice of decisions.flatMap(({ notices }) => notices)) this.notices.add(notice);
    for (const rule of rulesSwitchedOff(action.name, this.contexts)) this.switchedOff.add(rule);
    if (where.transcript && this.contexts.every(({ config }) => config.evidence === 'message'))
      this.notices.add(TRANSCRIPT_IGNORED);

    return {
      ...strictest(decisions),
      judged: wasJudged({ ...action, cwd: this.projectFolder }, this.contexts, decisions),
    };
  }

  /** The rules that are on by default and would have judged something so far, but are off here. */
  rulesOff(): RuleName[] {
    return [...this.switchedOff];
  }

  /** What was off, or wrong with the config, the packs or the hook itself, in all that was judged so far. */
  faults(): string[] {
    return [...new Set([...this.rulesOff().map(noticeOfRuleOff), ...this.contexts.flatMap(faultsOf), ...this.notices])];
  }
}

/** This project's config and packs, applied to the folder that the agent worked in, which may be a teammate's. */
export function contextAt(context: LoadedContext, where: ActionContext): LoadedContext {
  const began = where.projectFolder || context.projectFolder;
  // A path from another operating system is relative here, and says nothing about this machine's folders.
  const projectFolder = isAbsolute(began) ? findProjectFolder(began, context.env) : began;
  // A past transcript no longer grows, so there is nothing to wait for.
  return {
    ...context,
    projectFolder,
    openTranscript: () => where.transcript,
    readsDisk: false,
    sleep: () => undefined,
  };
}
