// What a command does with finished work.
import type { Packs } from '../packs/index.ts';
import type { Command } from '../shell/index.ts';
import { commandText, type Purpose, unwrapped } from './commands.ts';
import { findIn } from './sections.ts';

const ACTIONS = ['commit', 'push', 'merge', 'pull_request', 'deploy'] as const;

export type Action = (typeof ACTIONS)[number];

export function actionOf(command: Command, packs: Packs): Action | undefined {
  const text = commandText(unwrapped(command, packs));
  return ACTIONS.find((action) => findIn(packs, `${action}_action`, text));
}

/** Whether it may do more than its words show, as a script of the project does. */
export function mayActUnseen({ kind }: Purpose): boolean {
  return kind === 'execution' || kind === 'unseen';
}
