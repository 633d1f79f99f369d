import type { Command } from 'commander';
import { runAction } from '../action/run.ts';
import { interruptibly } from '../interrupt.ts';

/** Only scripts/action.js calls this. What users rely on is action.yml. */
export function addGithubActionCommand(program: Command): void {
  program.command('github-action', { hidden: true }).action(() =>
    interruptibly(async (signal) => {
      process.exitCode = await runAction(process.env, signal);
    }),
  );
}
