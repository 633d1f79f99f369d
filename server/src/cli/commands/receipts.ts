import { type Command, InvalidArgumentError } from 'commander';
import { type ChainReport, checkChain, DEFAULT_LOG } from '../../gate/index.ts';
import { printable } from '../../system/index.ts';
import { printJson, printLines } from '../output.ts';

interface ReceiptsFlags {
  readonly minLines?: number;
  readonly anchor?: string;
  readonly json?: boolean;
}

export function addReceiptsCommand(program: Command): void {
  program
    .command('receipts')
    .description('check that the log of past runs has not been changed, and show the last verdict')
    .argument('[path]', 'the receipt log', DEFAULT_LOG)
    .option('--min-lines <n>', 'fail if the log holds fewer entries', wholeNumber)
    .option('--anchor <path>', 'fail unless the log ends where this anchor says')
    .option('--json', 'print the report as JSON')
    .action(async (path: string, { minLines, anchor, json }: ReceiptsFlags) => {
      const project = { folder: process.cwd(), env: process.env };
      const report = await checkChain(path, { minEntries: minLines, anchorPath: anchor, project });
      if (json) printJson(jsonOf(path, report));
      else printLines(linesOf(path, report).map(printable));
      process.exitCode = report.valid ? 0 : 2;
    });
}

function linesOf(path: string, { summary, lastRun }: ChainReport): string[] {
  return [`${path}: ${summary}`, ...(lastRun ? [lastRun.verdict, lastRun.detail] : [])];
}

function jsonOf(path: string, { valid, entries, summary, line, lastRun }: ChainReport) {
  const last = lastRun && { ...lastRun.fields, standing: lastRun.standing, detail: lastRun.detail };
  return { path, valid, entries, summary, line: line ?? null, last_run: last ?? null };
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}
