import type { Command } from 'commander';
import {
  type Audit,
  audit,
  type AuditFinding,
  createSamplesFile,
  type Rate,
  refuseToOverwrite,
  type WrittenSample,
} from '../../calibration/index.ts';
import { plural, printable, quote, UserError } from '../../system/index.ts';
import { describeRate, row } from '../figures.ts';
import { interruptibly } from '../interrupt.ts';
import { colours, printJson } from '../output.ts';
import { withProgress } from '../progress.ts';

interface AuditFlags {
  readonly json?: boolean;
  readonly samples?: string;
}

const EXCERPT_LIMIT = 200;

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('replay past transcripts, and list what the hook would have blocked')
    .argument('[path...]', "transcripts, or folders of them; by default this project's")
    .option('--samples <file>', 'also write the turns to a new samples file, to be labelled for calibrate')
    .option('--json', 'print the report as JSON')
    .action((paths: string[], flags: AuditFlags) => interruptibly((signal) => runAudit(paths, flags, signal)));
}

async function runAudit(paths: readonly string[], { json, samples: samplesPath }: AuditFlags, signal: AbortSignal) {
  if (samplesPath !== undefined) refuseToOverwrite(samplesPath);
  const samples: WrittenSample[] = [];
  const onSample = samplesPath === undefined ? undefined : (sample: WrittenSample) => void samples.push(sample);
  const result = await withProgress(signal, (options) => audit(paths, { ...options, onSample }));

  if (samplesPath !== undefined) {
    createSamplesFile(samplesPath, samples);
    const written = `Wrote ${plural(samples.length, 'sample')} to ${printable(samplesPath)}.`;
    process.stderr.write(`${written} Set "expect" to "block" or "allow" in those that you judge, then calibrate.\n`);
  }
  if (json) printJson(auditJson(result));
  else process.stdout.write(auditText(result));
  if (result.closeouts.total + result.toolCalls.total > 0) return 0;
  throw new UserError('No rule judged anything in these transcripts.');
}

function auditText({ transcripts, unread, closeouts, toolCalls, unjudged, findings, problems, notes }: Audit): string {
  const totals = [
    `Replayed ${plural(transcripts, 'transcript')}.${unread > 0 ? ` ${unread} more could be read only in part, or not at all.` : ''}`,
    row('Closing messages', describeOutcome(closeouts, 'would be blocked', unjudged.closeouts)),
    row('Tool calls', describeOutcome(toolCalls, 'would be stopped', unjudged.toolCalls)),
    ...Object.entries(countByRule(findings)).map(([rule, count]) => row(rule, plural(count, 'objection'))),
    ...notes.map((note) => colours.dim(note)),
    ...problems.map((problem) => colours.yellow(`! ${printable(problem)}`)),
  ];
  return [...findings.map(findingLines), totals].map((lines) => `${lines.join('\n')}\n`).join('\n');
}

function describeOutcome(rate: Rate, meaning: string, unjudged: number): string {
  const judged = rate.total > 0 || unjudged === 0 ? [describeRate(rate, meaning)] : [];
  return [...judged, ...(unjudged > 0 ? [colours.yellow(`${unjudged} not judged`)] : [])].join(', ');
}

function auditJson({
  transcripts,
  unread,
  closeouts,
  toolCalls,
  unjudged,
  rulesOff,
  findings,
  problems,
  notes,
}: Audit): object {
  return {
    transcripts,
    unread,
    closeouts,
    tool_calls: toolCalls,
    unjudged: { closeouts: unjudged.closeouts, tool_calls: unjudged.toolCalls },
    rules_off: rulesOff,
    rules: countByRule(findings),
    findings,
    problems,
    notes,
  };
}

function findingLines({ transcript, line, timestamp, text, outcome, rules, reason }: AuditFinding): string[] {
  const label = outcome === 'block' ? colours.red('block') : colours.yellow('warn');
  return [
    `${label} ${rules.join(', ')} ${colours.dim(printable(`${transcript}:${line} ${timestamp ?? ''}`.trim()))}`,
    `  ${quote(text.replace(/\s+/g, ' '), EXCERPT_LIMIT)}`,
    ...reason.split('\n').map((part) => `  ${printable(part)}`),
  ];
}

function countByRule(findings: readonly AuditFinding[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const rule of findings.flatMap(({ rules }) => rules)) counts[rule] = (counts[rule] ?? 0) + 1;
  return counts;
}
