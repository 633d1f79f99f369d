import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import {
  type CheckResult,
  describeControl,
  type Spec,
  summarize,
  summarizeControls,
  type Verification,
} from '../gate/index.ts';
import { asString, isWithin, plural, printable, shorten, VERSION } from '../system/index.ts';
import { colours } from './output.ts';

const STATE_COLUMNS = 14;
const INDENT = ' '.repeat(18);
const OUTPUT_LINES = 15;
const OUTPUT_COLUMNS = 300;
const COLOURS = { verified: 'green', failed: 'red', unverified: 'yellow', fail_constant: 'magenta' } as const;

export function headerLine({ path, checks, disabled }: Spec): string {
  const note = disabled.length > 0 ? `, ${disabled.length} disabled` : '';
  return `truthgate ${VERSION}: ${printable(path)}, ${plural(checks.length, 'check')}${note}\n`;
}

export function resultLines(result: CheckResult, verbose: boolean): string[] {
  const { verdict, evaluation, control } = result;
  const details: string[] = [];
  if (verbose || verdict !== 'verified') details.push(printable(result.detail));
  if (evaluation.state !== 'verified') details.push(...outputLines(result).map(colours.dim));

  const isNews = control.outcome !== 'caught' || control.remembered === true;
  if (verdict === 'verified' && (verbose || isNews)) {
    const isWarning = control.outcome === 'weak' || control.outcome === 'inconclusive';
    details.push((isWarning ? colours.yellow : colours.dim)(printable(describeControl(control))));
  }
  return [`  ${stateLabel(result)} ${printable(result.name)}`, ...details.map((line) => INDENT + line)];
}

export function closingLines(verification: Verification, receiptPath: string | undefined): string[] {
  const verdict = verdictLines(summarize(verification), verification.exitCode, receiptPath);
  return ['', `Controls: ${summarizeControls(verification)}`, ...verdict];
}

export function verdictLines(summary: string, exitCode: number, receiptPath: string | undefined): string[] {
  const paint = exitCode === 0 ? colours.green : colours.red;
  return [
    ...(receiptPath === undefined ? [] : [`Receipt: ${printable(shortestName(receiptPath))}`]),
    colours.bold(paint(summary)),
  ];
}

/** GitHub Actions obeys `##[command]` anywhere in a line of its log. */
export function withoutWorkflowCommands(line: string): string {
  return line.replaceAll('##[', '## [');
}

function stateLabel({ verdict }: CheckResult): string {
  const label = verdict === 'fail_constant' ? verdict.toUpperCase() : verdict;
  return colours[COLOURS[verdict]](label.padEnd(STATE_COLUMNS));
}

/** The bar keeps a line of output from being read as a workflow command or as a line of the report. */
function outputLines({ evaluation: { evidence } }: CheckResult): string[] {
  return [evidence.stdout_tail, evidence.stderr_tail]
    .map((tail) => stripVTControlCharacters(asString(tail) ?? ''))
    .flatMap((tail) => (tail.trim() === '' ? [] : tail.trimEnd().split('\n').slice(-OUTPUT_LINES)))
    .map((line) => `| ${printable(shorten(line.replaceAll('\t', '  '), OUTPUT_COLUMNS))}`.trimEnd());
}

function shortestName(path: string): string {
  return isWithin(process.cwd(), path) ? relative(process.cwd(), path) : path;
}
