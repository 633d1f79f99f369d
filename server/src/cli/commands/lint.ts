import type { Command } from 'commander';

export function addLintCommand(program: Command): void {
  program.command('lint');
}
