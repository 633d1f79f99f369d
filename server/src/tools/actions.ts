// What a command does with finished work.
import type { Packs } from '../packs/index.ts';
import type { Command } from '../shell/index.ts';
import { commandText, unwrapped } from './commands.ts';
import { findIn } from './sections.ts';

const ACTIONS = ['commit', 'push', 'merge', 'pull_request', 'deploy'] as const;

export type Action = (typeof ACTIONS)[number];

export function actionOf(command: Command, packs: Packs): Action | undefined {
  const text = commandText(unwrapped(command, packs));
  return ACTIONS.find((action) => findIn(packs, `${action}_action`, text));
}
