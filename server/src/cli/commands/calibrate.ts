import type { Command } from 'commander';

export function addCalibrateCommand(program: Command): void {
  program.command('calibrate');
}
