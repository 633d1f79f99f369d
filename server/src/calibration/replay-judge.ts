import { isAbsolute } from 'node:path';
import {
  decide,
  type Decision,
  faultsOf,
  findProjectFolder,
  type LoadedContext,
  strictest,
  type Transcript,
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

/** The hook as a project has it today, for judging past actions. Audit and calibrate share it, so they agree. */
export class ReplayJudge {
  readonly projectFolder: string;
  /** One for each installed copy, as a project's and the user's can both run. */
  private readonly contexts: readonly LoadedContext[];
  private readonly notices = new Set<string>();

  constructor({ env, projectFolder }: WorkOptions) {
    this.projectFolder = findProjectFolder(projectFolder, env);
    this.contexts = contextsInForce({ env, projectFolder: this.projectFolder });
  }

  /** The strictest copy's decision. */
  judge(action: AgentAction, where: ActionContext): Decision {
    const decisions = this.contexts.map((context) => decideIn(context, action, where));
    for (const notice of decisions.flatMap(({ notices }) => notices)) this.notices.add(notice);
    return strictest(decisions);
  }

  /** What was wrong with the config, the packs or the hook itself, in all that was judged so far. */
  faults(): string[] {
    return [...new Set([...this.contexts.flatMap(faultsOf), ...this.notices])];
  }
}

function decideIn(context: LoadedContext, action: AgentAction, where: ActionContext): Decision {
  const began = where.projectFolder || context.projectFolder;
  // A path from another operating system is relative here, and says nothing about this machine's folders.
  const projectFolder = isAbsolute(began) ? findProjectFolder(began, context.env) : began;
  return decide(
    { ...action, cwd: where.cwd || projectFolder },
    // A past transcript no longer grows, so there is nothing to wait for.
    { ...context, projectFolder, openTranscript: () => where.transcript, sleep: () => undefined },
  );
}
