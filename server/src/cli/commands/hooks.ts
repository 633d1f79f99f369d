import type { Command } from 'commander';

export function addHooksCommand(program: Command): void {
  program.command('hooks');
}
