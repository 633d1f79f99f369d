import type { Command } from 'commander';
import { approve, pauseEndText } from '../../hook/index.ts';
import { printable } from '../../system/index.ts';
import { printLines } from '../output.ts';

export function addApproveCommand(program: Command): void {
  program
    .command('approve')
    .description('let a command that the hook denied run once, in the same folder, within ten minutes')
    .argument('<code...>', 'the code in the denial')
    .action((typed: string[]) => {
      const { command, folder, reason, until } = approve(process.env, typed.join(' '));
      printLines([
        `Approved for one run, until ${pauseEndText(until)}.`,
        `  Command: ${printable(command)}`,
        `  Folder:  ${printable(folder)}`,
        ...reason.split('\n').map((line) => `  Reason:  ${printable(line)}`),
        'Tell the agent to run the same command again.',
      ]);
    });
}
