import type { Command } from 'commander';

export function addReceiptsCommand(program: Command): void {
  program.command('receipts');
}
