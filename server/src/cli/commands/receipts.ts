import { type Command, InvalidArgumentError } from 'commander';
import { checkChain, DEFAULT_LOG } from '../../gate/index.ts';
import { printable } from '../../system/index.ts';
import { printLines } from '../output.ts';

export function addReceiptsCommand(program: Command): void {
  program
    .command('receipts')
    .description('check that the log of past runs has not been changed, and show the last verdict')
    .argument('[path]', 'the receipt log', DEFAULT_LOG)
    .option('--min-lines <n>', 'fail if the log holds fewer entries', wholeNumber)
    .option('--anchor <path>', 'fail unless the log ends where this anchor says')
    .action(async (path: string, { minLines, anchor }: { minLines?: number; anchor?: string }) => {
      const project = { folder: process.cwd(), env: process.env };
      const { valid, summary, lastRun } = await checkChain(path, { minEntries: minLines, anchorPath: anchor, project });
      printLines([`${path}: ${summary}`, ...(lastRun ? [lastRun.verdict, lastRun.detail] : [])].map(printable));
      process.exitCode = valid ? 0 : 2;
    });
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}
