import { collect } from '../input.ts';
import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_CONTROL_BUDGET_SECONDS, DEFAULT_LOG, type GateOptions, reportOf, runGate } from '../../gate/index.ts';
import { printable } from '../../system/index.ts';
import { checkAnnotations, exceedsLimit, GithubRunner, workflowCommands } from '../github/runner.ts';
import { verificationSummary } from '../github/summary.ts';
import { interruptibly } from '../interrupt.ts';
import { printJson, printLines } from '../output.ts';
import { ProgressLine } from '../progress.ts';
import { closingLines, headerLine, resultLines, withoutWorkflowCommands } from '../verify-text.ts';

/** The other flags have the names of the gate's options, and go to it as they are. */
interface VerifyFlags extends Omit<GateOptions, 'env'> {
  readonly json?: boolean;
  readonly github?: boolean;
  readonly verbose?: boolean;
  readonly controlBudget: number;
}

export function addVerifyCommand(program: Command): void {
  program
    .command('verify')
    .description('run the checks of a spec, and prove that each can fail')
    .argument('[spec]', 'the spec file', 'truthgate.yaml')
    .option('--only <name>', 'run just this check; can be repeated', collect)
    .option('--strict', 'exit 4 for a weak check, and 3 for an inconclusive control')
    .option('--no-controls', 'run no negative controls')
    .option('--no-cache', 'run again the controls whose catch is remembered')
    .option('--unconfined', 'where there is no sandbox, run controls in a plain copy, with your rights')
    .option('--control-budget <seconds>', 'the time for all controls', readSeconds, DEFAULT_CONTROL_BUDGET_SECONDS)
    .option('--receipt <path>', 'the receipt log, relative to the root, or "none"', DEFAULT_LOG)
    .option('--no-receipt', 'write no receipt')
    .option('--anchor <path>', "write the log's length and head to this file, relative to the root")
    .option('--json', 'print the report as JSON')
    .option('--github', 'also print GitHub Actions annotations (to stderr with --json)')
    .option('-v, --verbose', 'give the details of passing checks too')
    .action((specPath: string, flags: VerifyFlags) => interruptibly((signal) => runVerify(specPath, flags, signal)));
}

async function runVerify(specPath: string, flags: VerifyFlags, signal: AbortSignal): Promise<number> {
  const progress = new ProgressLine(process.stderr);
  const printText = (lines: readonly string[]) => {
    progress.clear();
    if (!flags.json) printLines(lines.map(withoutWorkflowCommands));
  };
  const { spec, verification, receipt } = await runGate(specPath, {
    ...flags,
    env: process.env,
    receipt: flags.receipt === 'none' ? false : flags.receipt,
    controlBudgetSeconds: flags.controlBudget,
    signal,
    onLoaded: (loaded) => printText([headerLine(loaded)]),
    onProgress: (event) => progress.show(event),
    onVerified: ({ results }) => printText(results.flatMap((result) => resultLines(result, flags.verbose === true))),
  }).finally(() => progress.clear());

  if (receipt?.warning) printLines([`truthgate: ${printable(receipt.warning)}`], process.stderr);
  if (flags.github) {
    const annotations = checkAnnotations(spec.path, verification, process.env);
    printLines(workflowCommands(annotations), flags.json ? process.stderr : process.stdout);
    if (exceedsLimit(annotations))
      new GithubRunner(process.env).summarize(verificationSummary(spec.path, verification));
  }
  if (flags.json) printJson(reportOf(spec, verification));
  printText(closingLines(verification, receipt?.path));
  return verification.exitCode;
}

function readSeconds(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give a number of seconds.');
  return Number(text);
}
