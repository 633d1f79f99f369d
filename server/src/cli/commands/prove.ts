import type { Command } from 'commander';
import { DEFAULT_LOG } from '../../gate/index.ts';
import {
  budgetMsOf,
  DEFAULT_BUDGET,
  type ProveOptions,
  reportOfProof,
  runProve,
  summarizeProof,
} from '../../prove/index.ts';
import { printable } from '../../system/index.ts';
import { interruptibly } from '../interrupt.ts';
import { printJson, printLines } from '../output.ts';
import { ProgressLine } from '../progress.ts';
import { proofLines } from '../prove-text.ts';
import { verdictLines, withoutWorkflowCommands } from '../verify-text.ts';

interface ProveFlags extends Omit<ProveOptions, 'env'> {
  readonly budget: string;
  readonly json?: boolean;
  readonly verbose?: boolean;
}

export function addProveCommand(program: Command): void {
  program
    .command('prove')
    .description('find out whether the checks would notice a change, and whether it weakens them')
    .argument('[spec]', 'the spec file', 'truthgate.yaml')
    .option('--base <ref>', 'where the change starts (default: the merge base with the default branch)')
    .option('--budget <time>', 'the time for all experiments, such as 90s or 10m', DEFAULT_BUDGET)
    .option('--strict', 'exit 4 when source changed and nothing is pinned, and 3 for anything inconclusive')
    .option('--no-cache', 'run again the experiments that are remembered')
    .option('--unconfined', 'where there is no sandbox, run experiments in a plain copy, with your rights')
    .option('--receipt <path>', 'the receipt log, relative to the root, or "none"', DEFAULT_LOG)
    .option('--no-receipt', 'write no receipt')
    .option('--anchor <path>', "write the log's length and head to this file, relative to the root")
    .option('--json', 'print the report as JSON')
    .option('-v, --verbose', 'say what caught each range too')
    .action((specPath: string, flags: ProveFlags) => interruptibly((signal) => prove(specPath, flags, signal)));
}

async function prove(specPath: string, flags: ProveFlags, signal: AbortSignal): Promise<number> {
  const progress = new ProgressLine(process.stderr);
  const { proof, receipt } = await runProve(specPath, {
    ...flags,
    env: process.env,
    receipt: flags.receipt === 'none' ? false : flags.receipt,
    budgetMs: budgetMsOf(flags.budget),
    signal,
    onProgress(event) {
      if (event.kind !== 'step') return;
      const { step, done, total } = event;
      progress.show({
        kind: 'started',
        index: done,
        name: total > 0 ? `${step} (${done} of ${total} ranges decided)` : step,
      });
    },
  }).finally(() => progress.clear());

  if (receipt?.warning) printLines([`truthgate: ${printable(receipt.warning)}`], process.stderr);
  const text = [
    ...proofLines(proof, flags.verbose === true),
    '',
    ...verdictLines(summarizeProof(proof), proof.exitCode, receipt?.path),
  ];
  if (flags.json) printJson(reportOfProof(proof));
  else printLines(text.map(withoutWorkflowCommands));
  return proof.exitCode;
}
