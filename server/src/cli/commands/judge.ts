import type { Command } from 'commander';

export function addJudgeCommand(program: Command): void {
  program.command('judge');
}
