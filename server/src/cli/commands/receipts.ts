import { type Command, InvalidArgumentError } from 'commander';
import { checkChain, DEFAULT_LOG } from '../../gate/index.ts';
import { printable } from '../../system/index.ts';

export function addReceiptsCommand(program: Command): void {
  program
    .command('receipts')
    .description('check that the log of past runs has not been changed')
    .argument('[path]', 'the receipt log', DEFAULT_LOG)
    .option('--min-lines <n>', 'fail if the log holds fewer entries', wholeNumber)
    .option('--anchor <path>', 'fail unless the log ends where this anchor says')
    .action(async (path: string, { minLines, anchor }: { minLines?: number; anchor?: string }) => {
      const { valid, summary } = await checkChain(path, { minEntries: minLines, anchorPath: anchor });
      process.stdout.write(`${printable(`${path}: ${summary}`)}\n`);
      process.exitCode = valid ? 0 : 2;
    });
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}
