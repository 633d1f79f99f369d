import { isAbsolute } from 'node:path';
import { decide, type Decision } from '../hook/decide.ts';
import { findProjectFolder } from '../hook/installation.ts';
import type { HookContext } from '../hook/rule.ts';
import type { Transcript } from '../hook/transcript/transcript.ts';
import type { Action } from './hook-sample.ts';

/** Where an agent was when it acted, and what had happened by then. */
export interface Scene {
  readonly cwd?: string | undefined;
  readonly projectFolder?: string | undefined;
  readonly transcript?: Transcript | undefined;
}

/** Today's config and packs, applied to a past action. Audit and calibrate share this, so they cannot disagree. */
export function judgeAction(action: Action, scene: Scene, context: HookContext): Decision {
  const began = scene.projectFolder || context.projectFolder;
  // A path from another operating system is relative here, and says nothing about this machine's folders.
  const projectFolder = isAbsolute(began) ? findProjectFolder(began, context.env) : began;
  return decide(
    { ...action, host: 'claude-code', cwd: scene.cwd || projectFolder },
    { ...context, projectFolder, openTranscript: () => scene.transcript },
  );
}

export function reasonsOf({ objections }: Decision): string {
  return objections.map(({ reason }) => reason).join('\n');
}
